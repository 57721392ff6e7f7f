"""A browser with no JavaScript, over Flask's test client: it follows links and sends forms, by their words."""

import copy
from html.parser import HTMLParser
from urllib.parse import urljoin


class _Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.controls = "", []
        self._form, self._control, self._menu = None, None, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self._form = {**given, "fields": {}}
        elif tag in ("a", "button"):
            self.controls.append({**given, "text": "", "in": self._form if tag == "button" else None})
            self._control = self.controls[-1]
        elif self._form is not None:
            self._note_field(tag, given, self._form["fields"])

    def _note_field(self, tag, given, fields):
        if tag == "select":
            self._menu = fields.setdefault(given["name"], [])
            self._menu.append(None)
        elif tag == "option" and self._menu and (self._menu[-1] is None or "selected" in given):
            self._menu[-1] = given["value"]
        elif tag == "input" and "name" in given:
            is_tick = given.get("type") in ("checkbox", "radio")
            if "checked" in given or not is_tick:
                fields.setdefault(given["name"], []).append(given.get("value", "on" if is_tick else ""))

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        elif tag == "select":
            self._menu = None
        elif tag in ("a", "button"):
            self._control = None

    def handle_data(self, data):
        self.text += data
        if self._control:
            self._control["text"] += data


class Browser:
    def __init__(self, app):
        self.client = app.test_client()

    def _show(self, answer):
        self.status, self.path, self.html = answer.status_code, answer.request.path, answer.text
        self._address = answer.request.full_path
        self._page = _Page(answer.text)
        self.text = self._page.text
        return self

    def open(self, path):
        return self._show(self.client.get(path, follow_redirects=True))

    def twin(self):
        """A second tab at the same page."""
        return copy.copy(self)

    def tap(self, words, typed=None):
        found = [each for each in self._page.controls if each["text"].strip().startswith(words)]
        assert found, f"no {words!r} in {self.text}"
        control, form = found[0], found[0]["in"]
        if form is None:
            return self.open(control["href"])
        fields = form["fields"] | ({control["name"]: control["value"]} if "name" in control else {}) | (typed or {})
        address = urljoin(self._address if form.get("method") == "post" else self.path, form.get("action", ""))
        if form.get("method") == "post":
            return self._show(self.client.post(address, data=fields, follow_redirects=True))
        return self._show(self.client.get(address, query_string=fields, follow_redirects=True))
