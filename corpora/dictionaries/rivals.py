"""What becomes of other entries when a name takes on a form that they have too. Case never tells names apart."""

from collections.abc import Collection, Mapping

from corpora.lexicon import Term
from corpora.models import Dictionary, Entry


def forms_of(entry: Entry | Term) -> set[str]:
    return {form.lower() for form in [entry.text, *entry.aliases]}


def claim_forms(dictionary: Dictionary, owners: Mapping[str, str], spared: Collection[str]) -> list[str]:
    """Give each form to the entry whose text `owners` names, and say what that did to each other entry.

    Entries with a text in `spared` were saved together with the owners, and stay as they were written.
    """
    if dictionary.kind != "names" or not owners:
        return []
    entries = dictionary.entries.filter(removed=False)
    rivals = [
        pk
        for pk, text, aliases in entries.values_list("pk", "text", "aliases")
        if text not in spared and any(form.lower() in owners for form in [text, *aliases])
    ]
    notes = []
    for rival in entries.filter(pk__in=rivals).order_by("text"):
        claims = {form: entries.get(text=owners[form]) for form in forms_of(rival) & owners.keys()}
        if note := _give_way(rival, claims):
            notes.append(note)
    return notes


def absorb(entry: Entry, other: Entry) -> None:
    """Make one entry of two, with the forms of both."""
    forms = dict.fromkeys([*entry.aliases, *other.aliases])
    entry.aliases = [form for form in forms if form != entry.text]
    entry.type = entry.type or other.type
    entry.count += other.count
    other.delete()
    entry.save()


def _give_way(rival: Entry, claims: Mapping[str, Entry]) -> str:
    heir = claims.get(rival.text.lower())
    if heir and _are_different_things(heir, rival):
        return ""
    lost = [alias for alias in rival.aliases if _takes(claims.get(alias.lower()), alias, rival)]
    rival.aliases = [alias for alias in rival.aliases if alias not in lost]
    if heir:
        absorb(heir, rival)
        return f"“{rival.text}” is merged into “{heir.text}”."
    if not lost:
        return ""
    rival.save()
    return f"“{lost[0]}” is no longer an alias of “{rival.text}”."


def _takes(claimant: Entry | None, alias: str, rival: Entry) -> bool:
    if claimant is None:
        return False
    return not (alias.lower() == claimant.text.lower() and _are_different_things(claimant, rival))


def _are_different_things(claimant: Entry, rival: Entry) -> bool:
    """People said that one is a place and the other a person, say, as with Washington and George Washington."""
    return rival.edited and bool(claimant.type and rival.type) and claimant.type != rival.type
