create table currencies (code char(3) primary key, name text not null, decimals smallint not null);
create table countries (code char(2) primary key, name text not null, currency char(3) not null references currencies);
