"""A player who can also use the pages around the table."""

from tests.support.members import PASSWORD
from tests.table.player import Player


class Person(Player):
    def enter(self, button, name, password=PASSWORD):
        """Fill in the form to sign up or log in."""
        self.page.get_by_label("Name").fill(name)
        self.page.get_by_label("Password").fill(password)
        with self.page.expect_navigation():
            self.button(button)

    def sign_up(self, name):
        self.page.goto("/signup")
        self.enter("Sign up", name)

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).last.click()

    def post(self, path, **content):
        """As a request of this browser's, for what is not the point of a test."""
        cookies = {it["name"]: it["value"] for it in self.page.context.cookies()}
        answer = self.page.request.post(
            path, headers={"X-CSRFToken": cookies["csrftoken"]}, **content
        )
        assert answer.ok, answer.text()

    def skip_ahead(self, game, deal, index, actions):
        batch = {"variant": "spider-1", "deal": deal, "index": index, "actions": actions}
        self.post(f"/api/v1/games/{game}/actions", data=batch)

    def wait_until_saved(self):
        self.page.wait_for_function(
            "() => !Number(document.querySelector('#unsynced-count').textContent)"
        )

    def storage(self):
        return self.page.evaluate("JSON.stringify([{ ...localStorage }, { ...sessionStorage }])")
