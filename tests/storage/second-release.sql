-- A database as the second release stored it. Its second copies hold the same texts.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "facts" VALUES('table','{"checksum": "27bf8aa8", "format": 1, "revision": 32, "game": 3, "version": 5, "next_game": 4, "seats": {"3": {"A": "phone"}, "1": {}}, "setup": null, "deleted": [2], "lost": [], "searched": []}
');
INSERT INTO "facts" VALUES('game','3');
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- the order of games; the clock is only shown
    started TEXT NOT NULL,
    summary TEXT NOT NULL,
    record TEXT NOT NULL
);
INSERT INTO "games" VALUES(1,'2026-12-29T13:33','{"id":1,"started":"2026-12-29T13:33","edition":2,"players":["A","B","C"],"legs":1,"finished":false,"provisional":false,"camel":null,"money":{},"winners":[],"faces":{"red":[1,0,0]},"computers":{}}','{"checksum": "ac06f2f9", "format": 1, "edition": 2, "players": ["A", "B", "C"], "stacks": {"1": ["blue", "red"], "2": ["green"], "3": ["yellow", "purple"], "15": ["black"], "16": ["white"]}, "house_rules": [], "options": {"odds": "off", "hints": false, "hide_money": false, "cards": "paper", "auto_confirm": false, "hints_for": null, "computers": {}}, "started": "2026-12-29T13:33", "stored": {"revision": 11, "version": 2, "summary": {"id": 1, "started": "2026-12-29T13:33", "edition": 2, "players": ["A", "B", "C"], "legs": 1, "finished": false, "provisional": false, "camel": null, "money": {}, "winners": [], "faces": {"red": [1, 0, 0]}, "computers": {}}}}
{"action": "roll", "camel": "red", "value": 1, "player": "A", "leg": 1}
');
INSERT INTO "games" VALUES(3,'2026-12-29T13:33','{"id":3,"started":"2026-12-29T13:33","edition":2,"players":["A","B","C"],"legs":1,"finished":false,"provisional":false,"camel":null,"money":{},"winners":[],"faces":{"green":[0,1,0]},"computers":{}}','{"checksum": "bdde830a", "format": 1, "edition": 2, "players": ["A", "B", "C"], "stacks": {"1": ["blue", "red"], "2": ["green"], "3": ["yellow", "purple"], "15": ["black"], "16": ["white"]}, "house_rules": [], "options": {"odds": "off", "hints": false, "hide_money": false, "cards": "phones", "auto_confirm": false, "hints_for": null, "computers": {}}, "started": "2026-12-29T13:33", "stored": {"revision": 34, "version": 7, "summary": {"id": 3, "started": "2026-12-29T13:33", "edition": 2, "players": ["A", "B", "C"], "legs": 1, "finished": false, "provisional": false, "camel": null, "money": {}, "winners": [], "faces": {"green": [0, 1, 0]}, "computers": {}}}}
{"action": "finish", "pile": "winner", "camel": "blue", "player": "A", "leg": 1}
{"action": "roll", "camel": "green", "value": 2, "player": "B", "leg": 1}
');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',3);
COMMIT;
