import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

from subjx.errors import InputError
from subjx.formats.rows.markdown import markdown_text
from subjx.formats.rows.markup import html_text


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
    assert html_text(text) == text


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
            "难[捂脸]:sob:",
        ),
        ("<table><tr><td>好</td><td>坏</td></tr></table><ul><li>一<li>二</ul>", "好\n坏\n一\n二"),
    ],
)
def test_html_becomes_what_the_author_wrote(source, text):
    assert html_text(source) == text


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1))
def test_escaped_text_comes_back_exactly(text):
    assert html_text(f"<p><b>{html.escape(text)}</b></p>") == text


def test_long_html_is_read_and_deep_html_is_refused():
    assert html_text("<p><b>好</b><br>" * 2000) == "\n".join("好" * 2000)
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
    assert markdown_text(source) == text


def test_markdown_past_the_limit_is_refused():
    with pytest.raises(InputError, match="50,000 Markdown marks"):
        markdown_text("[" * 50_001)
