"""The pipeline of Duarte, Pereira and Aguiar (2019), equation by equation, on strings and without any speed.

It shares no code with the package, and reads only unaccented English. Where the paper is wrong or silent,
a comment marked "Choice" says what is done instead.
"""

import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import exp, isqrt, log, sqrt

import Stemmer

FUNCTION_WORDS = {"the", "of", "in", "and", "a", "to"}
SUB_WINDOWS, NEIGHBOURS, TAU = 12, 3, 4
REMEMBERED_WINDOWS, ENOUGH_WINDOWS, OPENING_WINDOWS = 28, 3, 7


@dataclass(frozen=True)
class Post:
    id: str
    moment: Fraction
    """How much of its window had passed."""
    text: str
    author: str | None = None

    @property
    def body(self):
        return re.sub(r"^RT @\w+: ", "", self.text)

    @property
    def user(self):
        """Choice: without authors, distinct texts are counted."""
        return self.author or self.body

    @property
    def runs(self):
        """Normalised words. Choice: no phrase spans punctuation, or something that was removed."""
        parts = re.split(r"https://\S+|[#@]\w+|\d+|[^\w\s]", self.body.lower())
        return [tuple(part.split()) for part in parts if part.split()]


@dataclass
class Candidate:
    segments: list
    posts: list
    features: dict
    newsworthiness: float = 0
    kept: bool = False


def n_grams(words):
    return [words[i : i + n] for n in (1, 2, 3) for i in range(len(words) - n + 1)]


def background_of(place, windows):
    """Choice: the last windows, never the scored one. The first few borrow later ones."""
    if place < ENOUGH_WINDOWS:
        return windows[:place] + windows[place + 1 : OPENING_WINDOWS]
    return windows[max(0, place - REMEMBERED_WINDOWS) : place]


def count_n_grams(posts):
    """C and N of eq. 12. Choice: a window counts a longer phrase only if two sources use it."""
    uses, totals, sources, texts = Counter(), Counter(), {}, set()
    for post in posts:
        for phrase in (phrase for run in post.runs for phrase in n_grams(run)):
            uses[phrase] += 1
            totals[len(phrase)] += 1
            if post.body not in texts:
                sources.setdefault(phrase, set()).add(post.user)
        texts.add(post.body)
    return {s: count for s, count in uses.items() if len(s) == 1 or len(sources[s]) >= 2}, totals


def prior(s, counted):
    """Eq. 12."""
    return sum(uses.get(s, 0) for uses, _ in counted) / sum(totals[len(s)] for _, totals in counted)


def sigmoid(x):
    return 1 / (1 + exp(-x))


def length_preference(s):
    """Eq. 2."""
    return 1 if len(s) == 1 else (len(s) - 1) / len(s)


def scp(s, pr):
    """Eq. 3."""
    if len(s) == 1:
        return log(pr[s])
    return log(pr[s] ** 2 / (sum(pr[s[:i]] * pr[s[i:]] for i in range(1, len(s))) / (len(s) - 1)))


def cohesions(windows, q):
    """Eq. 1 for the phrases of each window. Choice: the window itself counts towards eq. 12."""
    counted = [count_n_grams(posts) for posts in windows]
    result = []
    for place, own in enumerate(counted):
        pr = {s: prior(s, [own, *background_of(place, counted)]) for s in own[0]}
        result.append({s: length_preference(s) * exp(q(s)) * sigmoid(scp(s, pr)) for s in pr})
    return result


def segment(words, cohesion):
    """The costliest path through the graph of n-grams. Choice: of equals, the one that starts shorter."""
    best = {len(words): (0, [])}
    for start in reversed(range(len(words))):
        paths = [
            (cohesion[s] + best[end][0], [s, *best[end][1]])
            for end in range(start + 1, min(start + 3, len(words)) + 1)
            if (s := words[start:end]) in cohesion
        ]
        best[start] = max(paths, key=lambda path: path[0])
    return best[0][1]


def every_segmentation(words):
    if not words:
        yield []
    for length in range(1, min(3, len(words)) + 1):
        for rest in every_segmentation(words[length:]):
            yield [words[:length], *rest]


def posts_by_segment(posts, cohesion):
    holders = {}
    for post in posts:
        for s in {s for run in post.runs for s in segment(run, cohesion)}:
            holders.setdefault(s, []).append(post)
    return holders


def frequency_probability(s, history, n_posts):
    """Eq. 14. Choice: a segment that no other window holds is expected half a time."""
    shares = [Fraction(len(holders[s]), size) for holders, size in history if s in holders]
    return sum(shares) / len(shares) if shares else Fraction(1, 2 * n_posts)


def bursty_probability(frequency, p, n_posts):
    """Eq. 5 with the Gaussian of eq. 6. Choice: its `E * 2σ` is a misprint of `E + 2σ`."""
    expected, sigma = n_posts * p, sqrt(n_posts * p * (1 - p))
    if frequency <= expected:
        return 0
    if frequency >= expected + 2 * sigma:
        return 1
    return sigmoid(10 * (frequency - (expected + sigma)) / sigma)


def weights(holders, history, n_posts, q, wikipedia_factor):
    """Eq. 4, or with the factor eq. 7. Choice: segments made only of function words are dropped."""
    return {
        s: bursty_probability(len(posts), frequency_probability(s, history, n_posts), n_posts)
        * log(len({post.user for post in posts}))
        * (exp(q(s)) if wikipedia_factor else 1)
        for s, posts in holders.items()
        if not FUNCTION_WORDS.issuperset(s)
    }


def event_segments(weight, n_posts, tie_order):
    """The top √N, and the unigrams of those that are longer. Heaviest first."""
    ranking = sorted(weight, key=lambda s: (-round(weight[s], 10), tie_order(s)))
    top = [s for s in ranking if weight[s] > 0][: isqrt(n_posts)]
    added_back = {(word,) for s in top for word in s}
    return [s for s in ranking if s in top or s in added_back]


def content_words(post):
    return [word for run in post.runs for word in run if word not in FUNCTION_WORDS]


def inverse_frequencies(posts):
    """Choice: the documents of IDF are the window's posts."""
    holding = Counter(word for post in posts for word in set(content_words(post)))
    return {word: log(len(posts) / count) for word, count in holding.items()}


def pseudo_documents(posts, idf):
    """For each sub-window, w of eq. 9 and the TF-IDF of the segment's posts in it."""
    documents = []
    for m in range(SUB_WINDOWS):
        inside = [post for post in posts if int(post.moment * SUB_WINDOWS) == m]
        counts = Counter(word for post in inside for word in content_words(post))
        documents.append((len(inside) / len(posts), {word: n * idf[word] for word, n in counts.items()}))
    return documents


def cosine(a, b):
    dot = sum(a[word] * b.get(word, 0) for word in a)
    return dot and dot / sqrt(sum(x * x for x in a.values()) * sum(x * x for x in b.values()))


def similarity(documents_a, documents_b):
    """Eq. 8."""
    return sum(w_a * w_b * cosine(a, b) for (w_a, a), (w_b, b) in zip(documents_a, documents_b, strict=True))


def jarvis_patrick(segments, sim):
    """Components of two or more, with their edges. Choice: of equally near segments, the earlier wins."""
    nearest = {
        a: sorted((b for b in segments if b != a), key=lambda b: -round(sim[a, b], 6))[:NEIGHBOURS]
        for a in segments
    }
    edges = [
        (a, b) for a, b in combinations(segments, 2) if b in nearest[a] and a in nearest[b] and sim[a, b]
    ]
    components = []
    for edge in edges:
        touched = [component for component in components if not component.isdisjoint(edge)]
        components = [*(c for c in components if c not in touched), set(edge).union(*touched)]
    return [([s for s in segments if s in c], [edge for edge in edges if edge[0] in c]) for c in components]


def duplicated_unigrams(segments):
    """Choice: 0 where there is no unigram."""
    stems = Stemmer.Stemmer("english").stemWords([s[0] for s in segments if len(s) == 1])
    return (len(stems) - len(set(stems))) / len(stems) if stems else 0


def candidates_of(posts, holders, segments, q):
    idf = inverse_frequencies(posts)
    documents = {s: pseudo_documents(holders[s], idf) for s in segments}
    sim = {(a, b): similarity(documents[a], documents[b]) for a in segments for b in segments}
    clusters = jarvis_patrick(segments, sim)
    candidates = []
    for members, edges in clusters:
        related = [post for post in posts if any(post in holders[s] for s in members)]
        shown_by = {"rt": "^RT @", "men": "@", "rep": "^@", "url": "https://", "tag": "#"}
        features = {
            "seg": len(members) / max(len(others) for others, _ in clusters),
            "edge": len(edges) / max(len(others) for _, others in clusters),
            "wiki": sum(map(q, members)) / len(members),
            "sim": sum(sim[edge] for edge in edges) / len(edges),
            "df": len(related) / len(posts),
            "udf": len({post.user for post in related}) / len({post.user for post in posts}),
            **{
                name: sum(bool(re.search(sign, post.text)) for post in related) / len(related)
                for name, sign in shown_by.items()
            },
            "dup": duplicated_unigrams(members),
        }
        density = sum(sim[edge] for edge in edges) / len(members)
        candidates.append(Candidate(members, related, features, density))
    return candidates


def twevent_filter(candidates, q):
    """Choice: where Q says nothing of any candidate, their edges decide alone."""
    worth = [
        sum(max(exp(q(part)) - 1 for part in n_grams(s)) for s in candidate.segments)
        / len(candidate.segments)
        for candidate in candidates
    ]
    for candidate, mean in zip(candidates, worth, strict=True):
        candidate.newsworthiness *= mean if any(worth) else 1
    best = max((candidate.newsworthiness for candidate in candidates), default=0)
    for candidate in candidates:
        candidate.kept = best < TAU * candidate.newsworthiness
    return candidates


def detect(windows, q, wikipedia_factor, tie_order):
    """The candidates of each window, judged by Twevent's filter."""
    segmented = [
        (posts_by_segment(posts, cohesion), len(posts))
        for posts, cohesion in zip(windows, cohesions(windows, q), strict=True)
    ]
    for place, (holders, n_posts) in enumerate(segmented):
        weight = weights(holders, background_of(place, segmented), n_posts, q, wikipedia_factor)
        segments = event_segments(weight, n_posts, tie_order)
        yield twevent_filter(candidates_of(windows[place], holders, segments, q), q)
