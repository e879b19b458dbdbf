from django import forms


def username_field() -> forms.CharField:
    """For somebody else's name, which the browser must not fill in or capitalise."""
    return forms.CharField(max_length=150, widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}))


class TokenForm(forms.Form):
    name = forms.CharField(max_length=100, help_text="What it is for, such as “Weekly report script”.")
    read_only = forms.BooleanField(required=False, label="Read-only: it can fetch but change nothing")
