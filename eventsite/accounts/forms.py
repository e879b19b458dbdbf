from django import forms


class TokenForm(forms.Form):
    name = forms.CharField(max_length=100, help_text="What it is for, such as “Weekly report script”.")
    read_only = forms.BooleanField(required=False, label="Read-only: it can fetch but change nothing")
