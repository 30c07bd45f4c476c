"""Opens version 1 of the model file, which left its tables and constants unsaid."""

from typing import Any

from subjx.chinese.analysis import Analyser
from subjx.chinese.privacy import sentence_digests
from subjx.chinese.vocabulary.knowledge import Knowledge
from subjx.chinese.vocabulary.lexicon import Entry
from subjx.files.archive import Arrays


def _names(listed: str, size: int = 0) -> list[str]:
    """Version 1 left room at the end of two tables. No key points into it."""
    names = listed.split(",")
    return names + names[:1] * (size - len(names))


_SIDES = _names("positive,negative,neutral")
_LEVELS = _names("rarely,sometimes,often,mostly,always")
_LEANINGS = ["", *(f"{level} {side}" for level in _LEVELS for side in _SIDES)]
_READINGS = [
    _names(
        ",mild degree,degree,high degree,excess,shortfall,negation,distant negation,"
        "double negation,removal,holder,modifier"
    ),
    _names(",course,technical,reader"),
    _names(
        "end,comma,question-mark,exclamation-mark,word,off,plain,evaluation,emotion,slang,emoji,"
        "property,event,more,less,benefit,burden,measure,aspect,technical,negator,degree,excess,"
        "shortfall,degree-after,link,belief,speech,hedge,modal,wish,advice,contrast,concession,"
        "condition,question,request,rhetorical,courtesy,thanks,notice,self,addressee,particle,"
        "good-or-very",
        64,
    ),
    ["", *_SIDES],
    _names(",low,medium,high"),
]
_MOODS = _names(
    "statement,rhetorical question,request,asked view,question,wish,condition,concession,notice,"
    "exposition,guess,before contrast"
)
_ROLES = _names(
    ",request,enquiry,rhetorical,asked view,wish,concession,guess particle,question,question mark,"
    "condition,notice,technical,praise,complaint,mild praise,mild complaint,good event,bad event,"
    "happy emoji,unhappy emoji,attitude,own view,belief,hedge,possibility,obligation,modal,speech,"
    "surprise,contrast,turn,courtesy,thanks,warm thanks,course,lack,self,reader,exclamation,"
    "particle,degree,negator,amount,set-aside praise,set-aside complaint",
    64,
)
_TAGS = _names(
    ",$,w,emoji,a,ad,ag,an,b,c,d,df,dg,e,eng,f,g,h,i,j,k,l,m,mg,mq,n,ng,nr,nrfg,nrt,ns,nt,nz,o,p,"
    "q,r,rg,rr,rz,s,t,tg,u,ud,ug,uj,ul,uv,uz,v,vd,vg,vi,vn,vq,x,y,z,zg"
)
_MOOD_OF_EACH_SIGN = _names(
    "request,question,rhetorical question,asked view,wish,concession,guess,question,question,"
    "condition,notice,exposition"
)
_OUTLINES = {
    "balance": "praise, complaint, mild praise, mild complaint, set-aside praise, "
    "set-aside complaint, wish",
    "opinion": "praise, complaint, attitude, happy emoji, unhappy emoji, own view, belief, hedge, "
    "wish, request, rhetorical, warm thanks",
    "subject": "mild praise, mild complaint, technical, course, self, amount, degree",
    "asking": "question, question mark, enquiry, asked view, rhetorical, request, surprise, "
    "guess particle, hedge",
    "register": "praise, complaint, technical, notice, courtesy, thanks, question mark, "
    "exclamation",
    "modality": "possibility, obligation, modal, guess particle, self, technical, notice, "
    "question mark",
}
_TEMPLATES = [
    ("word", "word", "nothing"),
    ("first character", "first character", "nothing"),
    ("last character", "last character", "nothing"),
    ("leaning", "leaning", "nothing"),
    ("class", "reading", "nothing"),
    ("context", "role in mood", "nothing"),
    ("phrase", "word", "word"),
    ("characters", "first character", "last character"),
    ("role and word", "word", "role in mood"),
    ("word and tag", "tag", "word"),
    *((name, "outline", "nothing") for name in _OUTLINES),
]


def _corrections(content: dict[str, Any]) -> list[tuple[int, str]]:
    """Version 1 held each corrected sentence whole, with what to add to its four scores."""
    if not content["corrections"]:
        return []
    lexicon = {row[0]: Entry._make(row) for row in content["lexicon"]}
    analyser = Analyser(Knowledge(content["segmenter"], lexicon, content["compounds"]))
    digests = sentence_digests(analyser.analyse(list(content["corrections"])))
    labels = [
        "objective"
        if opinion < 0
        else _SIDES[sides.index(max(sides))]
        if any(sides)
        else "subjective"
        for opinion, *sides in content["corrections"].values()
    ]
    return list(zip(digests.tolist(), labels, strict=True))


def migrate(content: dict[str, Any], arrays: Arrays) -> tuple[dict[str, Any], Arrays]:
    leanings: dict[str, list[str]] = {}
    for word, code in content["leanings"].items():
        leanings.setdefault(_LEANINGS[code], []).append(word)
    unkeyed = {name: content[name] for name in ("bias", "threshold", "has_polarity")}
    added = {
        "names": {
            "reading": _READINGS,
            "role in mood": [_MOODS, _ROLES],
            "tag": [_TAGS],
            "leaning": [_LEANINGS, ["", "in the lexicon"]],
        },
        "constants": {
            "negation_reach": 2,
            "phrase_reach": 7,
            "amounts_look_ahead": False,
            "mood_signs": dict(zip(_ROLES[1:], _MOOD_OF_EACH_SIGN, strict=False)),
            "outlines": _OUTLINES,
            "set_aside_scale": 0.35,
            "typical_length": 12.0,
            "clause_length": 3.0,
        },
        "leanings": leanings,
        "corrections": _corrections(content),
        "label": {"templates": _TEMPLATES, "words": content["words"], "content": unkeyed},
    }
    return content | added, {f"label.{name}": array for name, array in arrays.items()}
