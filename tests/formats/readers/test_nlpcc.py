import pytest

from subjx.errors import InputError
from subjx.formats.reading import read_posts

TOPIC = """<?xml version="1.0" encoding="UTF-16"?>
<Result>
<weibo id="15">
<sentence id="1" opinionated="Y" polarity="NEG">太难了。真的！</sentence>
<sentence id="3" opinionated="N">周五&amp;周六截止</sentence>
</weibo>
</Result>"""


def test_each_sentence_is_a_post(tmp_path):
    (tmp_path / "homework.xml").write_text(TOPIC, "utf-16")
    first, second = read_posts([tmp_path])
    assert (first.id, first.sentence, first.text) == ("15", 1, "太难了。真的！")
    assert (second.id, second.sentence, second.text) == ("15", 3, "周五&周六截止")
    names = ("opinionated", "polarity", "topic", "doc")
    assert [first.fields[name] for name in names] == ["Y", "NEG", "homework", "homework/15"]
    assert second.fields["polarity"] is None


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('<!DOCTYPE a [<!ENTITY e "x">]><Result>&e;</Result>', "entities"),
        ("<Result>\n<weibo></Result>", "line 2"),
        ("<rss><item>好</item></rss>", "no other XML"),
        ("<a>" * 600, "limit of 512 levels"),
    ],
    ids=range(4),
)
def test_other_xml_is_refused(tmp_path, content, message):
    (tmp_path / "a.xml").write_text(content, "utf-8")
    with pytest.raises(InputError, match=message):
        list(read_posts([tmp_path]))
