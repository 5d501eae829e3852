-- A database as the first release stored it. Every later release must open it whole.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "facts" VALUES('seats','{"B": "21768c219d8c83ba87343f92694a9e458567e88ea7ca349cea34df4eea0b7c7e"}');
INSERT INTO "facts" VALUES('game','1');
INSERT INTO "facts" VALUES('version','8');
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- the order of games; the clock is only shown
    started TEXT NOT NULL,
    summary TEXT NOT NULL,
    record TEXT NOT NULL
);
INSERT INTO "games" VALUES(1,'2026-12-25T06:15','{"edition": 2, "players": ["Zo\u00eb", "B", "C"], "legs": 2, "finished": false, "camel": null, "money": {}, "winners": [], "faces": {"blue": [1, 0, 0], "red": [1, 0, 0], "green": [1, 0, 0], "yellow": [1, 0, 0], "purple": [0, 0, 1]}}','{"format": 1, "edition": 2, "players": ["Zoë", "B", "C"], "stacks": {"1": ["blue", "red"], "2": ["green"], "3": ["yellow", "purple"], "15": ["black"], "16": ["white"]}, "house_rules": [], "options": {"odds": "off", "hints": false, "hide_money": false, "cards": "phones", "auto_confirm": false}}
{"action": "ticket", "camel": "purple", "player": "Zoë", "leg": 1}
{"action": "finish", "pile": "winner", "camel": "red", "player": "B", "leg": 1}
{"action": "roll", "camel": "blue", "value": 1, "player": "C", "leg": 1}
{"action": "roll", "camel": "red", "value": 1, "player": "Zoë", "leg": 1}
{"action": "roll", "camel": "green", "value": 1, "player": "B", "leg": 1}
{"action": "roll", "camel": "yellow", "value": 1, "player": "C", "leg": 1}
{"action": "roll", "camel": "purple", "value": 3, "player": "Zoë", "leg": 1}');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',1);
COMMIT;
