package io.fauxbric.checks.getinfo.laws;

import io.fauxbric.checks.getinfo.info.Address;
import io.fauxbric.checks.getinfo.info.CText;
import io.fauxbric.checks.getinfo.info.Fi;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.Query;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Where a result's addresses come from. Only IP socket addresses can be read; of the others, that they are there. */
final class AddressLaws {
    private AddressLaws() {}

    static void judge(Result result) {
        judge(result, Field.SRC_ADDR);
        judge(result, Field.DEST_ADDR);
    }

    private static void judge(Result result, Field field) {
        Query query = result.query();
        Address given = result.entry().address(field);
        Address hinted = query.asked().address(field);
        boolean named = query.namedAddress().orElse(null) == field;
        if (given == null) {
            // A service alone names no peer.
            if (named ? query.node() != null || field == Field.SRC_ADDR : hinted != null) {
                result.expectThat(
                        Law.ADDRESSES, field, false, named ? "though the call named it" : "though the hints gave it");
            }
            return;
        }
        result.expectThat(Law.ADDRESSES, field, given.length() > 0, "which is no address");
        if (!Address.isSocketFormat(result.given(Field.ADDR_FORMAT)) || !given.isIp()) {
            return;
        }
        if (named) {
            String node = query.node();
            String service = query.service();
            expect(
                    result,
                    field,
                    given,
                    node == null ? given.host() : InetAddress.ofLiteral(node),
                    service == null ? 0 : Integer.parseInt(service));
        } else if (hinted != null && hinted.isIp()) {
            expect(result, field, given, hinted.host(), hinted.port());
        }
    }

    /** The wildcard host and port 0 leave the choice to the provider. */
    private static void expect(Result result, Field field, Address given, InetAddress host, int port) {
        boolean rightHost = host.isAnyLocalAddress() || host.equals(given.host());
        if (result.verdict().breaks(Law.ADDRESSES, rightHost && (port == 0 || port == given.port()))) {
            result.verdict().blame(result.entry(), Law.ADDRESSES, field + (rightHost ? "/port" : "/host"), () -> {
                // The port is bytes 2 and 3, and the host lies in the 12 or 20 after them.
                int from = rightHost ? 2 : 4;
                int to = rightHost ? 4 : given.socketFormat() == Fi.SOCKADDR_IN ? 8 : 24;
                String bytes = new String(given.bytes(), from, to - from, StandardCharsets.ISO_8859_1);
                String condition = "%s &&\n            !memcmp((char *)%s + %d, %s, %d)"
                        .formatted(
                                CText.holdsAll(List.of(Field.PROV_NAME, field), result.entry()),
                                CText.member("r", field),
                                from,
                                CText.string(bytes),
                                to - from);
                return new Evidence(
                        field + " is " + given + ", not " + host.getHostAddress() + " port " + port,
                        new Sighting(result.query(), Sighting.Kind.SOME_ENTRY, condition));
            });
        }
    }
}
