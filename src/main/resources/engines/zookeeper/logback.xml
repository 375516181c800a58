<configuration>
  <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
    <encoder><pattern>%d{ISO8601} %level [%thread] %logger{0}: %message%n%exception{3}</pattern></encoder>
  </appender>
  <!-- These report every probe and every visit of the operator. -->
  <logger name="org.apache.zookeeper.server.ZooKeeperServer" level="WARN"/>
  <logger name="org.apache.zookeeper.server.NIOServerCnxn" level="WARN"/>
  <logger name="org.apache.zookeeper.server.NettyServerCnxn" level="WARN"/>
  <logger name="org.apache.zookeeper.server.auth.X509AuthenticationProvider" level="WARN"/>
  <logger name="org.apache.zookeeper.server.quorum.LearnerSessionTracker" level="WARN"/>
  <logger name="org.apache.zookeeper.server.quorum.LeaderSessionTracker" level="WARN"/>
  <logger name="org.apache.zookeeper.server.quorum.QuorumZooKeeperServer" level="WARN"/>
  <root level="INFO"><appender-ref ref="out"/></root>
</configuration>
