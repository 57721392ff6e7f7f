"""A player's own game on a shelf. What is picked for each player is their role."""

from collections.abc import Mapping, Sequence

from companion.engine.logbook import SEAT, Logbook, Role, read_by_name
from companion.engine.messages import english, pmsg, with_commas
from companion.engine.setups.options import Listing, One, Option, Places, per_player
from companion.engine.setups.setup import Setup, Tag
from companion.engine.text.short_names import meant_by
from companion.games.declarative.setup.roles import FACETS


def _named(text: str, options: Sequence[Listing]) -> list[Tag]:
    """Commas part the values of different options."""
    names = {
        Tag(option.id, str(each.value), each.label): [each.label, f"{english(option.label)} {english(each.label)}"]
        for option in options
        for each in option.values
    }
    for parts in ([text], text.split(",")):
        found = [meant_by(part, names) for part in parts]
        if all(len(meant) == 1 for meant in found):
            return [meant[0] for meant in found]
    return []


def logbook(options: Sequence[Option], versus: bool, hidden: Mapping[str, Role]) -> Logbook:
    """`hidden` are the roles that its tables deal in secret."""
    own = per_player(options)
    shared: list[Listing] = [option for option in options[1:] if isinstance(option, One | Places) and option not in own]

    def role(tags: Sequence[Tag], side: str = "") -> Role:
        return Role(with_commas(tag.label for tag in tags), tuple(tags), side)

    def roles(setup: Setup) -> list[Role]:
        found = []
        for n in range(setup.choices["players"]):
            values = ((option, setup.choices[option.id][n]) for option in own if setup.choices[option.id])
            tags = [Tag(option.id, value, option.describe(value)) for option, value in values]
            found.append(role(tags, setup.sides[n].id if setup.sides else ""))
        return found

    def typed_role(text: str) -> Role | None:
        if len(meant := meant_by(text, {key: [each.name] for key, each in hidden.items()})) == 1:
            return hidden[meant[0]]
        return role(tags) if (tags := _named(text, own)) else None

    def board(tags: Sequence[Tag]) -> list[str]:
        """A number says nothing without its option's name."""
        labels = {option.id: english(option.label) for option in options}
        words = ((labels.get(tag.facet, ""), english(tag.label)) for tag in tags)
        return [f"{option} {value}".strip() if value.isdigit() else value for option, value in words]

    return Logbook(
        role_facets={**(FACETS if hidden else {}), **{option.id: option.label for option in own}},
        facet_labels={SEAT: pmsg("at a table", "Seat")} if hidden else {},
        hidden_roles=hidden,
        roles=roles,
        board=board,
        read=lambda typed: read_by_name(typed, typed_role, lambda text: _named(text, shared), versus),
        is_versus=(lambda choices: True) if versus else None,
    )
