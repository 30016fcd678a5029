-- For psql: makes the demo's database and tables, and writes its files into the current folder.
set client_min_messages = warning;
drop database if exists demo with (force);
drop role if exists demo;
create role demo login password 'demo';
create database demo owner demo;
\connect demo demo

create table orders (id bigint primary key, customer_id integer not null, total numeric(10, 2), placed timestamptz);
create table customers (id integer primary key, name text not null, since date);
create table visits (page text, seconds real, device jsonb);

create temporary view sample_orders as
  select n as id, n % 99991 as customer_id, n % 49999 / 100.0 as total, timestamptz '2025-01-01' + n * interval '1 min' as placed
  from generate_series(1, 600000) n;
\copy (select * from sample_orders where id <= 300000) to program 'gzip >orders/1.csv.gz' csv header
\copy (select * from sample_orders where id > 300000) to program 'gzip >orders/2.csv.gz' csv header

-- As a spreadsheet saves it, and with one date that does not exist.
create temporary view sample_customers as
  select 'Customer ' || n as "Name", n as "ID", case n when 41 then '2024-02-30' else (date '2020-01-01' + n % 2000)::text end as "Since"
  from generate_series(1, 100000) n;
\copy (select * from sample_customers) to customers.csv csv header delimiter ';'

-- The second file stays outside the followed folder until the demo moves it in.
create temporary view sample_visits as
  select n, json_build_object('page', '/item/' || n % 997, 'seconds', n % 600 / 4.0, 'device', json_build_object('mobile', n % 3 = 0)) as visit
  from generate_series(1, 75000) n;
\copy (select visit from sample_visits where n <= 50000) to visits/monday.jsonl
\copy (select visit from sample_visits where n > 50000) to tuesday.jsonl
