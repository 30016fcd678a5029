<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.loadjob</groupId>
    <artifactId>loadjob-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>bench</artifactId>
  <description>Times the loadjob command beside its peers.</description>

  <dependencies>
    <!-- For the exit interface, and for picocli and Jackson in the loader's versions. -->
    <dependency>
      <groupId>dev.loadjob</groupId>
      <artifactId>loader-image</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Writes the Parquet file. -->
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <version>1.5.6.0</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
