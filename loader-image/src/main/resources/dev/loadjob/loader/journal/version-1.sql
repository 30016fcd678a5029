-- The journal's first format. Released formats never change: a later one is a further file of ALTER statements.
-- Each @ stands for the schema. Every table has a primary key, so that a publication of all tables allows updates.

CREATE TABLE @version (version integer PRIMARY KEY);

-- One row for each job and table. Every commit of a loader updates it, which is how an older loader is shut out.
CREATE TABLE @jobs (
  job              text    NOT NULL,                -- namespace/name
  target           text    NOT NULL,
  epoch            bigint  NOT NULL DEFAULT 1,      -- rises when a loader takes the job over
  commits          bigint  NOT NULL DEFAULT 0,
  reload_token     text    NOT NULL DEFAULT '',
  run              bigint  NOT NULL DEFAULT 0,
  run_id           text    NOT NULL DEFAULT '',
  opened           boolean NOT NULL DEFAULT false,  -- the run has had something to load, and beforeLoad is done
  finished         boolean NOT NULL DEFAULT true,
  pruned           bigint  NOT NULL DEFAULT 0,
  left_rows        boolean NOT NULL DEFAULT false,  -- the table had rows when the job last wrote to it
  numbered_columns text[]  NOT NULL DEFAULT '{}',   -- those whose sequences must be moved past the loaded values
  updated_at       timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (job, target)
);

-- One row for each file. The counters are those of the run named in the row.
CREATE TABLE @journal (
  job          text    NOT NULL,
  target       text    NOT NULL,
  reload_token text    NOT NULL,
  file         text    NOT NULL,
  stamp        text,
  mapping      text    NOT NULL,
  position     bigint  NOT NULL,                    -- records committed, empty rows included
  hash         bigint  NOT NULL,
  passed_over  bigint  NOT NULL,
  finished     boolean NOT NULL,
  first_run    bigint  NOT NULL,
  run          bigint  NOT NULL,
  inserted     bigint  NOT NULL,
  updated      bigint  NOT NULL,
  unchanged    bigint  NOT NULL,
  deleted      bigint  NOT NULL,
  skipped      bigint  NOT NULL,
  rejected     bigint  NOT NULL,
  PRIMARY KEY (job, target, reload_token, file)
);

CREATE TABLE @rejects (
  id          bigint GENERATED ALWAYS AS IDENTITY,
  job         text   NOT NULL,
  target      text   NOT NULL,
  run         bigint NOT NULL,
  file        text   NOT NULL,
  line        bigint NOT NULL,
  kind        text   NOT NULL,
  column_name text,
  sqlstate    text,
  message     text   NOT NULL,
  record      bytea  NOT NULL,
  header      bytea  NOT NULL,
  rejected_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (job, target, run, id)
);

-- Indexes that deferIndexes has dropped and not yet built again.
CREATE TABLE @deferred_indexes (
  job        text NOT NULL,
  target     text NOT NULL,
  name       text NOT NULL,
  definition text NOT NULL,
  PRIMARY KEY (job, target, name)
);
