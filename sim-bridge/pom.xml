<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.fauxbric</groupId>
    <artifactId>fauxbric-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>sim-bridge</artifactId>
  <description>Linux's ABI for real processes: the server and the preloaded shim.</description>

  <dependencies>
    <dependency>
      <groupId>io.fauxbric</groupId>
      <artifactId>sim-sysfs</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fauxbric</groupId>
      <artifactId>sim-verbs</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fauxbric</groupId>
      <artifactId>sim-subnet</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>shim</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>sh</executable>
              <arguments>
                <argument>${project.basedir}/src/main/c/build.sh</argument>
                <argument>${project.build.outputDirectory}/io/fauxbric/bridge/libfauxbric.so</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
