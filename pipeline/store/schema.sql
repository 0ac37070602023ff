CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    started TEXT NOT NULL,
    version TEXT NOT NULL,
    config TEXT NOT NULL,
    engines TEXT NOT NULL
);

CREATE TABLE analyses (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    run TEXT NOT NULL REFERENCES runs,
    origin INTEGER REFERENCES analyses ON DELETE CASCADE,
    camera TEXT NOT NULL,
    recording TEXT,
    setup TEXT NOT NULL,
    classes TEXT NOT NULL DEFAULT '[]',
    ready INTEGER NOT NULL DEFAULT 1,
    whole INTEGER NOT NULL DEFAULT 0,
    problem TEXT,
    written REAL
);
CREATE INDEX analyses_by_recording ON analyses (camera, recording);

CREATE TABLE files (
    analysis INTEGER NOT NULL REFERENCES analyses ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,
    name TEXT NOT NULL,
    since REAL NOT NULL,
    PRIMARY KEY (analysis, fingerprint)
) WITHOUT ROWID;

CREATE TABLE observed (
    analysis INTEGER NOT NULL REFERENCES analyses ON DELETE CASCADE,
    since REAL NOT NULL,
    until REAL NOT NULL,
    offset REAL,
    PRIMARY KEY (analysis, since)
) WITHOUT ROWID;

CREATE TABLE series (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    analysis INTEGER NOT NULL REFERENCES analyses ON DELETE CASCADE,
    type TEXT NOT NULL,
    labels TEXT NOT NULL,
    UNIQUE (analysis, type, labels)
);

CREATE TABLE records (
    series INTEGER NOT NULL REFERENCES series ON DELETE CASCADE,
    seconds REAL NOT NULL,
    number INTEGER NOT NULL,
    details TEXT NOT NULL,
    PRIMARY KEY (series, seconds, number)
) WITHOUT ROWID;

CREATE TABLE trajectories (
    analysis INTEGER NOT NULL REFERENCES analyses ON DELETE CASCADE,
    number INTEGER NOT NULL,
    since_ms INTEGER NOT NULL,
    until_ms INTEGER NOT NULL,
    closes INTEGER NOT NULL,
    sightings BLOB NOT NULL,
    PRIMARY KEY (analysis, number)
);

CREATE TABLE pictures (
    analysis INTEGER NOT NULL REFERENCES analyses ON DELETE CASCADE,
    line TEXT,
    since REAL NOT NULL,
    until REAL NOT NULL,
    jpeg BLOB NOT NULL
);
CREATE INDEX pictures_in_order ON pictures (analysis, line, since);

CREATE VIEW current_analyses AS
SELECT * FROM analyses WHERE ready AND id NOT IN (
    SELECT id FROM (
        SELECT id, first_value(id) OVER (
            PARTITION BY camera, coalesce(fingerprint, origin, id)
            ORDER BY whole DESC, seconds DESC, id DESC
        ) AS best
        FROM (
            SELECT *, (SELECT total(until - since) FROM observed WHERE analysis = analyses.id AND NOT whole) AS seconds
            FROM analyses WHERE ready
        )
        LEFT JOIN files ON files.analysis = coalesce(origin, id)
    )
    WHERE id != best
);

CREATE VIEW events AS
SELECT
    camera,
    analysis,
    type,
    seconds,
    seconds + (
        SELECT offset FROM observed WHERE observed.analysis = series.analysis AND since <= seconds + 0.001
        ORDER BY since DESC LIMIT 1
    ) AS utc,
    json_extract(labels, '$.line') AS line,
    json_extract(labels, '$.zone') AS zone,
    json_extract(labels, '$.direction') AS direction,
    json_extract(labels, '$.class') AS class,
    json_extract(details, '$.track') AS track,
    json_patch(labels, details) AS fields
FROM current_analyses
JOIN series ON series.analysis = current_analyses.id
JOIN records ON records.series = series.id;
