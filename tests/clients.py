"""Clients that act as a user."""

from django.test import Client
from rest_framework.test import APIClient

from eventsite.accounts.services import create_token


def api_client(user, read_only=False):
    return APIClient(headers={"Authorization": f"Bearer {create_token(user, read_only=read_only)[1]}"})


def page_client(user):
    client = Client()
    client.force_login(user)
    return client
