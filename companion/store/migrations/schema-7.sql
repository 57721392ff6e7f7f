-- Version 7: what a shelf remembers between games. See store/kept.py.

-- `body` is JSON, and comes last so that listing keys does not read it. An import writes its record beside the one that
-- it replaces, which is why `arrival` is in the key.
CREATE TABLE kept (
    shelf_id INTEGER NOT NULL REFERENCES shelves ON DELETE CASCADE,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    arrival INTEGER NOT NULL,
    changed REAL NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (shelf_id, kind, key, arrival)
);
CREATE VIEW shelf_kept AS
    SELECT shelf_id, kind, key, changed, body FROM kept WHERE arrival NOT IN (SELECT id FROM arrivals);
