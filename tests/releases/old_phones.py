"""Phones that come back with the tokens that they were given, as one process.

It prints each `state` line with the phone's name. Typing `play` sets them playing, and
`NAME LINE` sends one line.
"""

import asyncio
import json
import sys

from tests.games.phone_crowd import Phone, http_session, say


class OldPhone(Phone):
    def __init__(self, http, url, name, token):
        super().__init__(http, url, name)
        self._headers = {"Authorization": f"Bearer {token}"}
        self.playing = False
        self.on_state = lambda _: say(type="phone", phone=name, state=self.state)

    async def send(self, line):
        await self.http.post(self.at("/seat/line"), data=line, headers=self._headers)


async def main(url, tokens):
    async with http_session() as http:
        phones = {name: OldPhone(http, url, name, token) for name, token in tokens.items()}
        tasks = [asyncio.create_task(phone.run()) for phone in phones.values()]
        while typed := (await asyncio.to_thread(sys.stdin.readline)).strip():
            if typed == "play":
                for phone in phones.values():
                    phone.play_on()
            else:
                name, _, line = typed.partition(" ")
                await phones[name].send(line)
        for task in tasks:
            task.cancel()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], json.loads(sys.argv[2])))
