"""What the command line, the API and a report must all find."""

from newsburst.model.frame import Frame, Place
from tests.store.made import event, quake

FLOOD = Frame("NATURAL_DISASTER", "FLOODS", Place("SP", country="BR"))
SPOKEN = [
    event("floods", "Floods close São Paulo's metro", frame=FLOOD),
    event("quake", "Houses fall, 1,200 hurt", frame=quake(3)),
    event("vote", "Warren wins the warehouse vote", segments=["#TiranaVotes", "metro", "fares"]),
    event("hi", "पटना में बाढ़ों से नुकसान", lang="hi"),
    event("ja", "東京で火災が発生", lang="ja", frame=Frame("MANMADE_DISASTER", "FIRE")),
    event("ta", "சென்னையில் கனமழை தொடர்கிறது", lang="ta"),
    event("ar", "الزلزال يضرب الساحل", lang="ar"),
    event("ru", "Пожар на складе в Москве", lang="ru"),
    event("pl", "Strajk w Warszawie i Łodzi", lang="pl"),
]
SEARCHES = [
    ("SAO paulo", "floods"),
    ("sa\u0303o", "floods"),
    ("#São!", "floods"),
    ("flood", "floods"),
    ("falls", "quake"),
    ("metro", "floods vote"),
    ("metro vote", "vote"),
    ("metro AND vote", "vote"),
    ("metro -vote", "floods"),
    ("metro NOT vote", "floods"),
    ("-metro -fire -пожар -ساحل", "quake hi ta pl"),
    ("earthquake OR flood", "floods quake"),
    ("earthquake -Arequipa", ""),
    ("houses, warren", "quake vote"),
    ("(metro) vote", "vote"),
    ("1,200", "quake"),
    ('"paulo sao"', ""),
    ("“são paulo”", "floods"),
    ('"metro fares"', ""),
    ("war", ""),
    ("ware ", ""),
    ("ware*", "vote"),
    ("iran", ""),
    ("tirana", "vote"),
    ("#tiranavotes", "vote"),
    ("arequipa earthquake", "quake"),
    ("Brazil", "floods"),
    ("kept", ""),
    ("बाढ", "hi"),
    ("बाढी", ""),
    ("火災", "ja"),
    ("சென்னை", "ta"),
    ("زِلزال", "ar"),
    ("ПОЖАР Москва", "ru"),
    ("Warszawa lodzi", "pl"),
]
