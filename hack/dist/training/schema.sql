create role trainee login password 'trainee';
grant create on database postgres to trainee;

create table orders (
  id bigint primary key, customer integer, quantity smallint, price numeric(12, 2), weight double precision,
  discount real, paid boolean, code varchar(12), note text, token uuid, due date, packed timestamp,
  placed timestamptz, details jsonb);
alter table orders owner to trainee;

create function sample(first integer, last integer) returns setof orders language sql as $$
  select n::bigint, n * 7 % 50000 - 100, (n % 90)::smallint, (n % 99991 / 100.0)::numeric(12, 2), n % 7919 / 8.0::float8,
         (n % 40 / 100.0)::real, n % 3 = 0, ('C-' || n % 9973)::varchar(12),
         case when n % 10 = 0 then null when n % 1000 < 100 then 'a "quoted", note' when n % 10 = 2 then 'café'
              else md5(n::text) end,
         md5(n::text)::uuid, date '2020-01-01' + n % 2000, timestamp '2020-01-01' + n * interval '61 s',
         timestamptz '2020-01-01 00:00+00' + n * interval '1.5 s', jsonb_build_object('n', n % 10)
  from generate_series(first, last) n
$$;

create table current_orders (like orders including all);
alter table current_orders owner to trainee;
insert into current_orders select * from sample(1, 50000);

create function packed_records(first integer, last integer) returns bytea language sql as $$
  select string_agg(int8send(id) || decode(lpad((price * 100)::integer::text, 7, '0') || 'c', 'hex')
                    || convert_to(rpad(code, 12) || token, 'LATIN1'), '')
  from sample(first, last)
$$;
