<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.fauxbric</groupId>
    <artifactId>fauxbric-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>sim-checks</artifactId>
  <description>Conformance suites, and bindings to the real libraries that they drive.</description>

  <dependencies>
    <dependency>
      <groupId>io.fauxbric</groupId>
      <artifactId>sim-verbs</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fauxbric</groupId>
      <artifactId>sim-gni</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fauxbric</groupId>
      <artifactId>sim-bridge</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fauxbric</groupId>
      <artifactId>scenarios</artifactId>
    </dependency>
    <dependency>
      <groupId>me.tongfei</groupId>
      <artifactId>progressbar</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>getinfo-driver</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>sh</executable>
              <arguments>
                <argument>${project.basedir}/src/main/c/build.sh</argument>
                <argument>${project.build.outputDirectory}/io/fauxbric/checks/getinfo/driver/getinfo-driver</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
