"""A page's HTML, as a test without a browser needs it."""

import re
from html import unescape
from html.parser import HTMLParser


class Form(HTMLParser):
    """What a browser would send for some HTML's controls, left as they are."""

    def __init__(self, html):
        super().__init__()
        self.values = {}
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "input" and (attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs):
            self.values.setdefault(attrs["name"], []).append(attrs.get("value", "on" * ("checked" in attrs)))
        elif tag == "select":
            self.list = self.values.setdefault(attrs["name"], [])
            self.list.append(None)
        elif tag == "option" and hasattr(self, "list") and (self.list[-1] is None or "selected" in attrs):
            self.list[-1] = attrs.get("value", "")


def form_in(reply):
    return Form(reply if isinstance(reply, str) else reply["html"]).values


def text_of(html):
    text = unescape(re.sub(r"<[^>]*>", "", re.sub(r"</(dt|dd|h2|button)>", " ", html)))
    return " ".join(text.replace("\u2019", "'").split())
