from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from eventsite.accounts import api, views

urlpatterns = [
    path("login/", LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("account/", views.account, name="account"),
    path("account/password/", views.PasswordChange.as_view(), name="password"),
    path("account/tokens/<int:token_id>/revoke/", views.revoke_token, name="token-revoke"),
]

api_urlpatterns = [
    path("account/", api.Account.as_view(), name="account"),
    path("account/password/", api.Password.as_view(), name="password"),
    path("account/tokens/", api.Tokens.as_view(), name="tokens"),
    path("account/tokens/<int:token_id>/", api.OneToken.as_view(), name="token"),
]
