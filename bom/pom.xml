<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of other libraries it would force on the projects that import it. -->
  <groupId>io.fauxbric</groupId>
  <artifactId>fauxbric-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>One version for all of Fauxbric's artifacts.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.fauxbric</groupId>
        <artifactId>sim-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.fauxbric</groupId>
        <artifactId>sim-sysfs</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.fauxbric</groupId>
        <artifactId>sim-verbs</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.fauxbric</groupId>
        <artifactId>sim-subnet</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.fauxbric</groupId>
        <artifactId>sim-gni</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.fauxbric</groupId>
        <artifactId>scenarios</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.fauxbric</groupId>
        <artifactId>sim-bridge</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.fauxbric</groupId>
        <artifactId>sim-checks</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.fauxbric</groupId>
        <artifactId>sim-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.fauxbric</groupId>
        <artifactId>sim-cli</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
