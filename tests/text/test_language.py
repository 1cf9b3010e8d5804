import pytest

from newsburst.text.language import identify


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Five people die in a fire at the old mill"),
        ("pt", "O incêndio na serra já não ameaça as aldeias"),
        ("es", "El incendio ya no amenaza a los pueblos del valle"),
        ("hi", "पुल गिरने से गांव का रास्ता बंद हो गया है"),
        ("mr", "पूल कोसळल्याने गावाचा रस्ता बंद झाला आहे"),
        ("bn", "সেতু ভেঙে গ্রামের রাস্তা বন্ধ হয়ে গেছে"),
        ("ta", "பாலம் இடிந்ததால் சாலை மூடப்பட்டது"),
        ("ru", "Из-за обрушения моста дорога в село закрыта"),
        ("ar", "أغلق الطريق إلى القرية بعد انهيار الجسر"),
        ("ja", "橋が崩れて村への道が閉鎖されました"),
        ("pl", "Droga do wsi została zamknięta po zawaleniu się mostu"),
        (None, "123 https://example.org/a 🔥"),
    ],
)
def test_identify(language, text):
    assert identify(text) == language
