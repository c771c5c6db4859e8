<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.fauxbric</groupId>
    <artifactId>fauxbric-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>sim-sysfs</artifactId>
  <description>A node as a /sys, /proc and /dev tree, and a tree back into a node.</description>

  <dependencies>
    <dependency>
      <groupId>io.fauxbric</groupId>
      <artifactId>sim-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.jimfs</groupId>
      <artifactId>jimfs</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
