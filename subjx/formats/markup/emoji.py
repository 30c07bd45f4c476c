"""The emoji that a name such as :sob: stands for."""

import unicodedata
from contextlib import suppress
from functools import lru_cache

# The names that forums use where they differ from Unicode's, for emoji that show a feeling.
_NAMES = """
    +1 👍 thumbsup 👍 -1 👎 thumbsdown 👎 clap 👏 raised_hands 🙌 muscle 💪 v ✌ pray 🙏 ok_hand 👌
    metal 🤘 call_me_hand 🤙 crossed_fingers 🤞 fu 🖕 middle_finger 🖕 heart ❤ hearts ♥
    heartbeat 💓 heartpulse 💗 cupid 💘 gift_heart 💝 kiss 💋 tada 🎉 star ⭐ star2 🌟 100 💯
    smile 😄 smiley 😃 grin 😁 laughing 😆 satisfied 😆 blush 😊 relaxed ☺ wink 😉 yum 😋
    stuck_out_tongue 😛 stuck_out_tongue_winking_eye 😜 stuck_out_tongue_closed_eyes 😝
    crazy_face 🤪 zany_face 🤪 sunglasses 😎 hugs 🤗 hand_over_mouth 🤭 face_with_hand_over_mouth 🤭
    heart_eyes 😍 kissing_heart 😘 kissing_closed_eyes 😚 star_struck 🤩 partying_face 🥳
    smiling_face_with_three_hearts 🥰 smiley_cat 😺 smile_cat 😸 joy_cat 😹 heart_eyes_cat 😻
    slight_smile 🙂 joy 😂 rofl 🤣 sweat_smile 😅 upside_down_face 🙃 upside_down 🙃 innocent 😇
    smirk 😏 smiling_imp 😈 no_mouth 😶 zipper_mouth_face 🤐 raised_eyebrow 🤨 open_mouth 😮
    sob 😭 cry 😢 frowning 😦 frowning_face ☹ slight_frown 🙁 persevere 😣 cold_sweat 😰 sweat 😓
    disappointed_relieved 😥 roll_eyes 🙄 scream 😱 scream_cat 🙀 exploding_head 🤯 zzz 💤
    rage 😡 triumph 😤 cursing_face 🤬 face_with_symbols_over_mouth 🤬 face_with_symbols_on_mouth 🤬
    face_vomiting 🤮 vomiting_face 🤮 poop 💩 hankey 💩 shit 💩 anger 💢 woozy_face 🥴 hot_face 🥵
    cold_face 🥶 pleading_face 🥺 facepalm 🤦 man_facepalming 🤦 woman_facepalming 🤦 no_good 🙅
    no_good_man 🙅 no_good_woman 🙅 man_shrugging 🤷 woman_shrugging 🤷 see_no_evil 🙈 dog 🐶
""".split()  # noqa: SIM905
_EMOJI = dict(zip(_NAMES[::2], _NAMES[1::2], strict=True))


@lru_cache(maxsize=1024)
def named_emoji(code: str) -> str:
    """😭 for `:sob:`, and 👍 for `:+1:t3:` with its skin tone. An unknown name stays as it is."""
    name = code.strip(":").partition(":")[0]
    if name in _EMOJI:
        return _EMOJI[name]
    for ending in (" face", ""):
        with suppress(KeyError, UnicodeError):
            if (character := unicodedata.lookup(name.replace("_", " ") + ending)) > "\u2300":
                return character
    return code
