"""The figures of Fang & Cao (2009), and what subjx makes of the same counts."""

from collections.abc import Mapping

from subjx.english.density.level import JUDGES_ORDER
from subjx.english.density.ranking import Ranking, rank_counts
from subjx.english.density.scale import FANG_CAO
from subjx.english.word_classes import density

# Table 3: words, adjectives, density.
TRAINING = {
    "conversation": (2_368_324, 82_599, 3.49),
    "other spoken": (2_382_061, 111_126, 4.67),
    "fiction": (2_382_786, 139_894, 5.87),
    "newspapers": (2_360_843, 159_046, 6.74),
    "unpublished writing": (2_395_601, 162_826, 6.80),
    "other published writing": (2_354_825, 197_100, 8.37),
    "non-academic prose": (2_451_482, 213_128, 8.69),
    "academic prose": (2_468_802, 237_709, 9.63),
}
# Tables 5 and 6: words, adjectives, expected rank. Table 5 prints the fourth and fifth names the
# other way round; the totals of Table 1 and the paper's text both give them as here.
TEST = {
    "conversation": (649_613, 25_506, 1),
    "other spoken": (636_982, 29_327, 2),
    "fiction": (643_410, 37_508, 3),
    "unpublished writing": (606_149, 41_441, 5),
    "newspapers": (657_458, 46_807, 5),
    "other published writing": (658_762, 52_466, 6),
    "non-academic prose": (632_003, 53_816, 7),
    "academic prose": (655_748, 60_468, 7),
}
# Table 8 and the text after it: Naive Bayes on five categories.
WEIGHTED_F = {"adjective": 0.606, "noun": 0.756, "verb": 0.448, "adverb": 0.511}
CATEGORY_F = {"conversation": 0.880, "academic": 0.417, "fiction": 0.611, "news": 0.549}


def training_ranking() -> Ranking:
    words, adjectives, _ = zip(*TRAINING.values(), strict=True)
    return rank_counts(adjectives, words, list(TRAINING), JUDGES_ORDER)


def printed_ranking() -> Ranking:
    """From the densities as Table 3 rounds them, which is what the paper fitted its line to."""
    per_10_000 = [round(100 * printed) for _, _, printed in TRAINING.values()]
    return rank_counts(per_10_000, [10_000] * len(TRAINING), list(TRAINING), JUDGES_ORDER)


def expected_ranks() -> dict[str, float]:
    return {
        name: float(FANG_CAO.rank(density(adjectives, words)))
        for name, (words, adjectives, _) in TEST.items()
    }


def equation_3(ranks: Mapping[str, float], order: tuple[str, ...]) -> float:
    """Spearman's coefficient as the paper takes it: on the ranks as they are, ties and all."""
    squares = sum((ranks[name] - place) ** 2 for place, name in enumerate(order, 1))
    return 1 - 6 * squares / (len(order) * (len(order) ** 2 - 1))
