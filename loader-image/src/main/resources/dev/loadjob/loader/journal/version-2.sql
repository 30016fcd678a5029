-- The journal's second format. It runs on a subscriber too, before the publisher has it, so it adds no row that
-- replication would bring a second time, and no column that a row of the first format can't leave out.

-- Shuts out the loaders of release 0.1 that are running.
UPDATE @jobs SET epoch = epoch + 1;

-- With no key, since a subscriber gets the publisher's row beside its own.
DROP TABLE @version;
CREATE TABLE @version (version integer NOT NULL);

ALTER TABLE @jobs
  ADD mode           text,
  ADD group_id       text,                          -- loaders of this group share the job, and leave the epoch alone
  ADD has_parts      boolean NOT NULL DEFAULT false,  -- it has loaded a file in parts
  ADD source         text,                          -- a digest of spec.source, when the run was last worked on
  ADD last_file      text,                          -- the source's last file then
  ADD filled_columns text[] NOT NULL DEFAULT '{}',  -- those that every file of the last load had a field for
  ADD snapshot       text,                          -- a digest of the source and table that Replace or Sync left equal
  ADD ordered_at     timestamptz NOT NULL DEFAULT now(),  -- when a run last succeeded, and so left the files in order
  ADD emptied_at     timestamptz,                   -- the table no longer has the rows of files begun before this
  ADD database_id    text,                          -- where the three OIDs below mean something
  ADD table_oid      oid,
  ADD storage_oid    oid,
  ADD storage_file   oid,
  ADD unlogged       boolean NOT NULL DEFAULT false;

-- A crash of the server empties this table together with the unlogged targets that it names.
CREATE UNLOGGED TABLE @unlogged_targets (
  job    text NOT NULL,
  target text NOT NULL,
  PRIMARY KEY (job, target)
);

CREATE TABLE @runs (
  job         text   NOT NULL,
  target      text   NOT NULL,
  run         bigint NOT NULL,
  mode        text,
  started_at  timestamptz NOT NULL DEFAULT now(),
  finished_at timestamptz,
  outcome     text   NOT NULL DEFAULT 'Unfinished', -- or Succeeded, Failed
  reason      text,
  message     text,
  read        bigint NOT NULL DEFAULT 0,
  inserted    bigint NOT NULL DEFAULT 0,
  updated     bigint NOT NULL DEFAULT 0,
  unchanged   bigint NOT NULL DEFAULT 0,
  deleted     bigint NOT NULL DEFAULT 0,
  skipped     bigint NOT NULL DEFAULT 0,
  rejected    bigint NOT NULL DEFAULT 0,
  pruned      bigint NOT NULL DEFAULT 0,
  PRIMARY KEY (job, target, run)
);

-- The loaders that share a job's unfinished run, if it has spec.parallelism.
CREATE TABLE @loaders (
  job       text    NOT NULL,
  id        text    NOT NULL,
  group_id  text    NOT NULL,                       -- a digest of the settings
  name      text    NOT NULL,                       -- its application_name
  pooled    boolean NOT NULL,                       -- it has no backends of its own between transactions
  state     text    NOT NULL DEFAULT 'Loading',     -- or Done, Lost
  holds     text[]  NOT NULL DEFAULT '{}',          -- the files that no other may load while it is Loading
  commits   bigint  NOT NULL DEFAULT 0,
  bytes     bigint  NOT NULL DEFAULT 0,             -- how much of the source it has loaded
  joined_at timestamptz NOT NULL DEFAULT clock_timestamp(),
  seen_at   timestamptz NOT NULL DEFAULT clock_timestamp(),
  PRIMARY KEY (job, id)
);

-- These are NULL in a row that release 0.1 wrote last.
ALTER TABLE @journal
  ADD mode            text,
  ADD identity        text,                         -- the same for the very same file under another name
  ADD head            bigint,                       -- the hash after the first 16 records, or after all
  ADD filled_position bigint,                       -- position and hash without the empty rows at the end
  ADD filled_hash     bigint,
  ADD open_line       text,                         -- set if the last record had no line end: Applied or SetAside
  ADD first_records   bigint[],                     -- a hash of each of the first 16 records
  ADD growing         boolean NOT NULL DEFAULT false,  -- it has been seen to grow, or to be rotated
  ADD part_starts     bigint[],                     -- with a hash of 0: the rows before each part that it loads in
  ADD error           text,                         -- why onFileError set it aside, until it loads again
  ADD error_stamp     text,                         -- the version that had that error
  ADD started_at      timestamptz,
  ADD loaded_at       timestamptz,                  -- when the position last moved
  ADD ordered         bigint NOT NULL DEFAULT 0,    -- the position when the job's files were last put in order
  ADD lost            boolean NOT NULL DEFAULT false;  -- a crash, or a TRUNCATE during the run, took its rows

-- Until such a file is read again, its size has to do for finding it.
UPDATE @journal SET head = coalesce(substring(stamp FROM '^\d+')::bigint, 0);
CREATE INDEX ON @journal (head);

-- A reject is superseded once its file loads from the start again.
ALTER TABLE @rejects ADD superseded boolean NOT NULL DEFAULT false;
UPDATE @rejects r SET superseded = true FROM @jobs j
WHERE (j.job, j.target) = (r.job, r.target) AND r.run < coalesce((
  SELECT first_run FROM @journal f
  WHERE (f.job, f.target, f.reload_token, f.file) = (r.job, r.target, j.reload_token, r.file)), j.run);

-- Whoever could use the old tables can use the new ones.
DO $rights$ DECLARE statement text; BEGIN
  IF (SELECT relacl IS NULL AND pg_get_userbyid(relowner) = current_user FROM pg_class WHERE oid = '@jobs'::regclass) THEN
    RETURN;
  END IF;
  FOR statement IN
    WITH old AS (SELECT relowner, relacl FROM pg_class WHERE oid = '@jobs'::regclass),
      new AS (SELECT unnest(ARRAY['@version', '@runs', '@loaders', '@unlogged_targets']::regclass[]) AS name)
    SELECT format('ALTER TABLE %s OWNER TO %s', name, relowner::regrole) FROM old, new
    UNION ALL
    SELECT format('GRANT %s ON %s TO %s', privilege_type, name, coalesce(nullif(grantee, 0)::regrole::text, 'PUBLIC'))
    FROM old, new, aclexplode(relacl)
  LOOP EXECUTE statement; END LOOP;
END $rights$;
