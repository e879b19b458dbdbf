from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpora import members
from corpora.access import Right
from corpora.api.base import CorpusView
from corpora.models import Membership, Role
from eventsite.web.api.serializers import ModelSerializer, Serializer
from eventsite.web.api.views import ListView


class MemberSerializer(ModelSerializer):
    username = serializers.CharField(source="user.username", read_only=True)
    active = serializers.BooleanField(source="user.is_active", read_only=True, help_text="False if disabled.")

    class Meta:
        model = Membership
        fields = ["id", "user", "username", "role", "active"]


class NewcomerSerializer(Serializer):
    username = serializers.CharField(max_length=150)
    role = serializers.ChoiceField(Role.choices)
    new_account = serializers.BooleanField(
        default=False,
        help_text="Create the account, which must not exist yet. For account creators and site administrators.",
    )


class NewMemberSerializer(MemberSerializer):
    password = serializers.CharField(allow_null=True, help_text="Of a new account. Shown only this once.")

    class Meta(MemberSerializer.Meta):
        fields = [*MemberSerializer.Meta.fields, "password"]


class Members(CorpusView, ListView):
    """The members of a corpus."""

    serializer_class = MemberSerializer
    to_read = to_write = Right.MANAGE

    def get_queryset(self) -> QuerySet[Membership]:
        return self.corpus.memberships.select_related("user")

    @extend_schema(request=NewcomerSerializer, responses={201: NewMemberSerializer})
    def post(self, request: Request, corpus_id: int) -> Response:
        """Add a member."""
        member, password = members.add_member(self.corpus, self.user, **self.validated(NewcomerSerializer))
        return Response({**MemberSerializer(member).data, "password": password}, 201)


class OneMember(CorpusView):
    serializer_class = MemberSerializer
    to_read = to_write = Right.MANAGE

    def patch(self, request: Request, corpus_id: int, member_id: int) -> Response:
        """Change a member's role."""
        member = get_object_or_404(self.corpus.memberships, pk=member_id)
        members.set_role(member, self.validated(partial=True).get("role", member.role))
        return self.answer(member)

    def delete(self, request: Request, corpus_id: int, member_id: int) -> Response:
        """Remove a member. Their verdicts and gold events stay."""
        members.remove_member(get_object_or_404(self.corpus.memberships, pk=member_id))
        return Response(status=204)
