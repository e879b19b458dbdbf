"""Loading the demo beside a site that is already answering."""

from django.core.management import call_command

from eventsite.processes import child

if __name__ == "__main__":
    child.begin()
    call_command("demo", once=True, verbosity=0)
