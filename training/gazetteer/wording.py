"""Names as news writes them: without the word that says what kind of area they belong to."""

import re
from functools import cache
from pathlib import Path

from newsburst.frames.places.spelling import HAN_VARIANTS, plain
from newsburst.text.passage import fold

LANGUAGES = "en hi bn mr ta es pt fr it de nl pl ru uk tr ar he id ja ko zh".split()  # noqa: SIM905

_LEADING = """Province Region State Department Departamento Estado Provincia Província Région Regione Región
    Distrito Distretto District Département Kabupaten Kota Municipio Partido Wilaya Politischer.Bezirk
    Landkreis Città.metropolitana Republic Canton Cantón Powiat Arrondissement Nomós Okres County Changwat
    City Amphoe Gemeente Caza Oblast Oblast' Óblast Obwód Województwo Prowincja Prefektura Prefettura
    Prefectura Préfecture Präfektur Provinz Provincie Provinsi Gouvernement Gouvernorat Governatorato
    Gobernación Muhafaza Dystrykt Kanton Bezirk Departement Hrabstwo Condado Comté Contea Stan
    Республика Провинция Штат Префектура Провінція Республіка Округ Мухафаза Мугафаза Регіон Департамент
    محافظة مقاطعة ولاية إقليم منطقة مدينة جهة إدارة أوبلاست מחוז נפת"""
_TRAILING = """District Division Province Region State Governorate Prefecture Department Oblast Oblast’ Krai
    Kray Municipality Shi Sheng Regency Rayon Raion Voivodeship Community County Parish City Township Republic
    İlçesi ili eyaleti Oblastı valiliği область край район جهة أوبلاست كراي जिला ज़िला जिल्हा प्रान्त
    प्रांत राज्य विभाग प्रीफ़ेक्चर জেলা বিভাগ প্রদেশ রাজ্য மாவட்டம் மாகாணம் மாநிலம் 시 주 현 성 군 구 도 지방"""
_ASIDE = re.compile(r"\s*[(（].*|[,،].*")
_KIND = re.compile(
    rf"^(?:Autonomous )?(?:{'|'.join(_LEADING.split())}) (?:(?:of|de|del|d[ioau]|della|van) |d[’'])?"
    rf"| (?:{'|'.join(_TRAILING.split())})$|-(?:si|gun|gu|do|shi)$"
    r"|^(?:[AE]l|A[dnrstzşţḑz]h?)[- ](?=\w{4})"
    r"|(?<=..)(?:[壮回]族自治区|维吾尔自治区|自治[区區州县縣]|地[区區方]|[市縣县県区區省州府都町村郡镇鎮乡鄉])$"
    r"|(?<=[가-힣]{2})(?:특별자치[시도]|특별시|광역시|[시군구도읍])$",
    re.IGNORECASE,
)


def full(name: str) -> str:
    return _ASIDE.sub("", name).strip() or name


def bare(name: str) -> str:
    return _KIND.sub("", full(name)).strip() or name


@cache
def filed(name: str) -> str:
    return plain(fold(re.sub(r"[\s\-‐‑]", "", name)))


def write_han_variants(opencc: Path) -> None:
    def pairs(name: str) -> list[list[str]]:
        lines = (opencc / "dictionary" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
        return [line.split()[:2] for line in lines]

    simplified = dict(pairs("TSCharacters"))
    for name in ("JPVariants", "TWVariants", "HKVariants"):
        for traditional, variant in pairs(name):
            simplified.setdefault(variant, simplified.get(traditional, traditional))
    # A variant may itself be another character's simplified form.
    table = {old: simplified.get(new, new) for old, new in sorted(simplified.items()) if old != new}
    HAN_VARIANTS.write_text(f"{''.join(table)}\n{''.join(table.values())}\n", encoding="utf-8")
