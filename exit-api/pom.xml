<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.loadjob</groupId>
    <artifactId>loadjob-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>exit-api</artifactId>
  <description>The interface that a user exit implements. It needs only the JDK.</description>
</project>
