"""A domain's own words for its features."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from teachd.schemas.fields import Name, Number, doc, fault

LONGEST_PHRASE = 200


def phrase(description: str, *checks: Any) -> Name:
    length = validate.Length(1, LONGEST_PHRASE, error="Must have {min} to {max} characters.")
    return Name(validate=[length, *checks], metadata=doc(description))


def _check_braces(words: str) -> None:
    if set(words.replace("{}", "", 1)) & set("{}"):
        raise ValidationError("Write {} once, with nothing inside, where the amount goes.")


class FeatureWordingSchema(Schema):
    singular = phrase('One of it, as in "patch of mud". With a `unit`, what is measured.')
    plural = phrase('As in "patches of mud". Default: the regular plural.')
    unit = phrase('With "m", amounts read "3 m of carpet".')
    per_count = Number(
        validate=validate.Range(0, min_inclusive=False), metadata=doc("Units in a count of 1.")
    )
    more = phrase('Getting more of it, after "chose to", with {} for the amount: "cross {}".', _check_braces)
    less = phrase('Getting less of it: "stay out of {}".', _check_braces)
    when = phrase('For the rules, after "Count 1 close call": "when the robot is right behind a car".')


def wording() -> fields.Dict:
    return fields.Dict(
        keys=Name(),
        values=fields.Nested(FeatureWordingSchema),
        metadata=doc("Feature name to the words for it in explanations and rules."),
    )


def aim() -> Name:
    return phrase("What the robot is to do, for the rules. It must not give the weights away.")


def check_wording(domain: dict[str, Any]) -> None:
    for feature, words in domain.get("wording", {}).items():
        if feature not in domain["features"]:
            raise fault(["wording", feature], f"Not one of the features ({', '.join(domain['features'])}).")
        if "per_count" in words and "unit" not in words:
            raise fault(["wording", feature, "unit"], "Required beside `per_count`.")
