import html
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from subjx.errors import InputError
from subjx.formats.markup.html import html_text
from subjx.formats.markup.markdown import bbcode_text, markdown_text, moodle_text


@pytest.mark.parametrize(
    "text",
    [
        "a<b",
        "if a<b and c>d",
        "vector<int> 和 List<A>",
        "#include <stdio.h>\n\n  缩进",
        "请问<p>标签怎么用 >_< <3",
        "https://example.com/?a=1&copy=2&notit;",
        "**只是星号** R&D",
    ],
)
def test_plain_text_survives(text):
    assert html_text(text).text == text


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("<p>太<b>难</b>了&#xff01;&nbsp;</p><p>好<br>坏</p>", "太难了！\n好\n坏"),
        ("太难了&#xff0c;H&amp;M", "太难了，H&M"),
        ("<P>没有结尾", "没有结尾"),
        ("第一行\n第二行<div>第三行</div>", "第一行\n第二行\n第三行"),
        ("<p>wrapped\nsource</p>", "wrapped source"),
        ("<p>用 <code>make</code></p><pre><code>太慢了</code></pre>完", "用 make\n完"),
        ('<aside class="quote"><div>甲:</div><blockquote>难</blockquote></aside>同意', "同意"),
        ("<blockquote>a<blockquote><pre>b</pre></blockquote>c</blockquote>同意", "同意"),
        ("<p>vector<int> 里 a<b 且 <b>c</b></p>", "vector<int> 里 a<b 且 c"),
        ("<p>&lt;b&gt;&amp;lt;</p>", "<b>&lt;"),
        ("<p>请问<script>和<!--怎么用</p><p>谢谢</p>", "请问<script>和<!--怎么用\n谢谢"),
        ("<p>好<!-- 注释 --><o:p></o:p><script>x()</script><style>p{}</style></p>", "好"),
        ('<p><a title="a>b" href=x>链接</a><input type="checkbox"></p>', "链接"),
        ('<p><iframe allowfullscreen src="x"></iframe>好</p>', "好"),
        (
            '难<img alt="[捂脸]" src="a"><img alt="图.png"><img class="emoji" alt=":sob:">',
            "难[捂脸]😭",
        ),
        ("<table><tr><td>好</td><td>坏</td></tr></table><ul><li>一<li>二</ul>", "好\n坏\n一\n二"),
    ],
)
def test_html_becomes_what_the_author_wrote(source, text):
    assert html_text(source).text == text


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1))
def test_escaped_text_comes_back_exactly(text):
    assert html_text(f"<p><b>{html.escape(text)}</b></p>").text == text


def test_long_html_is_read_and_deep_html_is_refused():
    assert html_text("<p><b>好</b><br>" * 2000).text == "\n".join("好" * 2000)
    for unit in "<div>", "<b><table></b></table>":
        with pytest.raises(InputError, match="limit of 512 levels"):
            html_text(unit * 600 + "</p>")


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("**太难了！**完全看*不*懂", "太难了！完全看不懂"),
        ("# 标题\n- 一\n- [二](https://example.com)", "标题\n一\n二"),
        ("> 太难了\n\n同意\n```\n太慢了\n```\n\n    make qemu\n\n完", "同意\n完"),
        ("    缩进的段落", "缩进的段落"),
        ("第一行\n第二行_", "第一行\n第二行_"),
        ("vector<int> a<b `**x**` \\*\\*y\\*\\* 2 * 3", "vector<int> a<b **x** **y** 2 * 3"),
        ("没有标记\n\n的帖子 ", "没有标记\n的帖子"),
    ],
)
def test_markdown_becomes_what_the_author_wrote(source, text):
    assert markdown_text(source, keep=False).text == text


def test_markdown_past_the_limit_is_refused():
    with pytest.raises(InputError, match="50,000 Markdown marks"):
        markdown_text("[" * 50_001, keep=False)


def parts(post):
    """The text, with 〔〕 around what is not judged."""
    text = post.text
    for start, end in reversed(post.unjudged):
        text = f"{text[:start]}〔{text[start:end]}〕{text[end:]}"
    return text


@pytest.fixture
def column(read):
    def column(*cells, **options):
        lines = "\n".join(json.dumps({"text": cell}) for cell in cells)
        return list(map(parts, read("a.jsonl", lines, keep_unjudged=True, **options)))

    return column


TYPED = [
    "请问换行用<br>还是<pre>？这节课讲得太差了！",
    "我写了</div>以后报错，<blockquote>也不行。",
    "为什么<b>不加粗而</b>报错？太难了！",
    '<script>document.write("作业太难了")</script>',
    '图片<img src="a.png" alt="logo">显示不出来，真烦。',
    "<h1>标题</h1>太大了怎么办",
    "<p>你好</p>没有换行",
    "&nbsp;是什么意思",
]


@pytest.mark.parametrize("cell", TYPED)
def test_typed_tags_stay(column, cell):
    assert column(cell, "很好") == [cell, "很好"]


def test_a_column_is_html_or_not_as_a_whole_unless_the_user_says(column):
    assert column(*TYPED, "<p>好</p>") == [*TYPED, "<p>好</p>"]
    assert column("<p>好</p>", "<p>坏</p>", "为什么<b>难</b>") == ["好", "坏", "为什么难"]
    assert column("讲得好<br>作业多", "难&#xff01;") == ["讲得好\n作业多", "难！"]
    assert column("<p>好&amp;</p>", markup="plain") == ["<p>好&amp;</p>"]
    assert column("为什么<b>难</b>", markup="html") == ["为什么难"]
    assert column("**难**", markup="markdown") == ["难"]


def test_html_that_starts_late_in_a_column_is_removed(column):
    assert column(*["好"] * 1500, "<p>难</p>")[-1] == "难"


@pytest.mark.parametrize(
    ("markup", "source", "expected"),
    [
        (None, "<blockquote>太差了！</blockquote>", "〔太差了！〕"),
        (None, "<pre>作业太多了，根本写不完！</pre>", "作业太多了，根本写不完！"),
        (
            None,
            "<p>看：</p><pre>if x:\n    y()\n\n    z()</pre>",
            "看：\n〔if x:\n    y()\n\n    z()〕",
        ),
        (None, "<pre>怎么总是报错？<br>  make qemu</pre>", "怎么总是报错？\n〔  make qemu〕"),
        (None, "<pre>f(); // 这里写得太烂了</pre>", "〔f(); // 这里写得太烂了〕"),
        (None, "<blockquote>甲<pre> x\n  y</pre></blockquote><p>对</p>", "〔甲\n x\n  y〕\n对"),
        (None, "<p>这门课<del>太差了</del>很好</p>", "这门课〔太差了〕很好"),
        (None, "<p>2<sup>10</sup> 101<sub>2</sub> 1<sup>st</sup></p>", "2^10 101_2 1st"),
        (None, '<p>投票</p><div class="poll"><ul><li>太难了</li></ul></div>', "投票\n〔太难了〕"),
        (
            None,
            '<p>好<img class="emoji" alt=":+1:t3:"><img class="emoji" alt=":angry:"></p>',
            "好👍😠",
        ),
        (None, "[quote=甲]差[quote]烂[/quote][/quote][b]好[/b] a[i]", "〔差\n烂〕\n好 a[i]"),
        (None, "[code]  a[b]x[/b][/code][s]差[/s]好", "〔  a[b]x[/b]〕\n〔差〕好"),
        ("markdown", "> 周五截止\n太赶了！", "〔周五截止〕\n太赶了！"),
        ("markdown", "看不懂\n>_<\n>.< 难", "看不懂\n>_<\n>.< 难"),
        ("markdown", "$a_1*b_1*c$ 和 3~5，6~8", "$a_1*b_1*c$ 和 3~5，6~8"),
        ("markdown", "```\n> a\n  **b**\n```\n~~差~~好", "〔> a\n  **b**〕\n〔差〕好"),
        ("markdown", "用<div>还是<script>？太难了", "用<div>还是<script>？太难了"),
    ],
)
def test_code_and_quotes_stay_in_place_and_are_not_judged(column, markup, source, expected):
    assert column(source, markup=markup) == [expected]


def test_moodle_without_html_reads_as_with_it(read):
    def text(message, stored_as):
        content = f'id,discussion,message,messageformat\n1,1,"{message}",{stored_as}'
        return parts(*read("a.csv", content, keep_unjudged=True))

    html = text("<blockquote>太难了</blockquote><p>不<em>枯燥</em> a_b_c T_T &gt;_&lt;</p>", 1)
    assert text("> 太难了\n\n不_枯燥_ a_b_c T_T >_<\n", 2) == html


def test_titles_are_text(read):
    posts = read("a.csv", "title,text\n<b>加粗</b>没用,<p>难</p>\n崩了&#xff01;,<p>难</p>")
    assert [post.title for post in posts] == ["<b>加粗</b>没用", "崩了！"]


SCRAPS = "<pre> </pre> <blockquote> </blockquote> <del> </del> <p> [quote] [/quote] [code] [/code]"


@given(
    st.lists(st.sampled_from([*SCRAPS.split(), "```", "> ", "\n", " ", "x", "太难了", "\ufdd0"])),
    st.sampled_from([html_text, markdown_text, bbcode_text, moodle_text]),
)
def test_no_word_is_lost_and_spans_are_in_order(scraps, reader):
    source = "".join(scraps).replace("```", "\n```\n")
    text, unjudged = reader(source, True)
    assert text.count("太难了") == source.count("太难了")
    edges = [0, *(edge for span in unjudged for edge in span), len(text)]
    assert edges == sorted(edges)


PIECES = ["好", " ", "\n", "\xa0", ">", "<br />", "&#xff0c;", "&#39;", "&lt;", "&amp;", "&nbsp;"]


@given(st.lists(st.lists(st.sampled_from(PIECES)).map("".join), min_size=1, max_size=4))
def test_bare_paragraphs_read_as_the_parser_reads_them(paragraphs):
    bare = "\n".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    assert html_text(bare) == html_text(bare.replace("<p>", '<p dir="ltr">'))
