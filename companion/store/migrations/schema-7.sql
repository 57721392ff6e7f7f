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

-- A shelf whose `key` is no hash only holds the campaign of tables that are on no other. See store/shelves.py.
CREATE TRIGGER keyless_shelf_goes AFTER DELETE ON shelf_tables
BEGIN
    DELETE FROM shelves WHERE id = old.shelf_id AND key LIKE 'table:%'
        AND NOT EXISTS (SELECT 1 FROM shelf_tables WHERE shelf_id = old.shelf_id);
END;
