from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from eventsite.accounts import api, views
from eventsite.accounts.administration import api as administration_api
from eventsite.accounts.administration import views as administration

ACCOUNT = "accounts/<int:account_id>/"

urlpatterns = [
    path("login/", LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("account/", views.account, name="account"),
    path("account/password/", views.PasswordChange.as_view(), name="password"),
    path("account/tokens/<int:token_id>/revoke/", views.revoke_token, name="token-revoke"),
    path("accounts/", administration.accounts, name="accounts"),
    path(ACCOUNT + "role/", administration.set_role, name="account-role"),
    path(ACCOUNT + "disable/", administration.set_active, {"active": False}, name="account-disable"),
    path(ACCOUNT + "enable/", administration.set_active, {"active": True}, name="account-enable"),
    path(ACCOUNT + "password/", administration.reset_password, name="account-reset"),
]

api_urlpatterns = [
    path("account/", api.Account.as_view(), name="account"),
    path("account/password/", api.Password.as_view(), name="password"),
    path("account/tokens/", api.Tokens.as_view(), name="tokens"),
    path("account/tokens/<int:token_id>/", api.OneToken.as_view(), name="token"),
    path("accounts/", administration_api.Accounts.as_view(), name="accounts"),
    path(ACCOUNT, administration_api.OneAccount.as_view(), name="managed-account"),
    path(ACCOUNT + "password/", administration_api.PasswordReset.as_view(), name="account-reset"),
]
