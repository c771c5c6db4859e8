package io.fauxbric.checks.gni;

import static io.fauxbric.checks.gni.Case.Basis.ASSUMED;
import static io.fauxbric.checks.gni.Case.Basis.CLIENTS;
import static io.fauxbric.checks.gni.Case.Basis.HEADER;
import static io.fauxbric.checks.gni.Scene.expect;
import static io.fauxbric.gni.ReturnCode.ERROR_RESOURCE;
import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;
import static io.fauxbric.gni.ReturnCode.INVALID_STATE;
import static io.fauxbric.gni.ReturnCode.PERMISSION_ERROR;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.fauxbric.gni.Cq;
import io.fauxbric.gni.Job;
import io.fauxbric.gni.Location;
import io.fauxbric.gni.MemoryFlag;
import io.fauxbric.gni.MemoryHandle;
import io.fauxbric.gni.Post;
import io.fauxbric.gni.Resource;
import io.fauxbric.gni.ReturnCode;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Domains, memory and completion queues. */
final class ResourceCases {
    static final List<Case> ALL = List.of(
            new Case("a domain attaches once, at the NIC's address", HEADER, s -> {
                expect("the address", s.a().nic.peer().nicAddress(), s.a().ugni.nicAddress());
                expect("a second attach", INVALID_STATE, s.a().domain::attach);
            }),
            new Case(
                    "an instance id is used once on a node",
                    ASSUMED,
                    s -> expect(
                            "attach",
                            INVALID_STATE,
                            s.a().ugni.createDomain(1, s.a().ugni.job(), Set.of())::attach)),
            new Case("a job's ptag does not go with another cookie", ASSUMED, s -> {
                Job forged = new Job(s.a().ugni.job().ptag(), s.a().ugni.job().cookie() ^ 0x1_0000);
                expect("attach", PERMISSION_ERROR, s.a().ugni.createDomain(3, forged, Set.of())::attach);
            }),
            new Case("a job's CQs are counted, and end at its limit", HEADER, s -> {
                Resource.Usage usage = s.a().ugni.usage(s.a().ugni.job().ptag(), Resource.CQ);
                for (long i = usage.used(); i < usage.limit(); i++) {
                    s.a().nic.createCq(1, false);
                }
                expect("one more", ERROR_RESOURCE, () -> s.a().nic.createCq(1, false));
            }),
            new Case("a CQ outlives its endpoints", HEADER, s -> {
                expect("an early destroy", ERROR_RESOURCE, s.a().sent::close);
                s.a().endpoint.close();
                s.a().sent.close();
            }),
            new Case(
                    "an empty range is not registered",
                    HEADER,
                    s -> expect(
                            "register",
                            INVALID_PARAM,
                            () -> s.a().nic.register(s.a().memory.asSlice(0, 0), null))),
            new Case("a handle holds the page-aligned base and a CRC", CLIENTS, s -> {
                MemoryHandle handle =
                        s.a().nic.register(s.a().memory.asSlice(4100, 10), null).handle();
                expect("the base", handle.base(), s.a().memory.address() + 4096);
                expect("the CRC's rightness", handle.hasRightCrc(), true);
            }),
            new Case("a region is deregistered once", HEADER, s -> {
                s.a().nic.deregister(s.a().region.handle());
                expect(
                        "a second deregister",
                        INVALID_PARAM,
                        () -> s.a().nic.deregister(s.a().region.handle()));
            }),
            new Case("a virtual descriptor is used once, and is addressed by offset", CLIENTS, s -> {
                s.b().nic.reserveSlots(8);
                Supplier<MemoryHandle> register = () ->
                        s.b().nic.register(s.b().memory.address(), Side.BYTES, null, Set.of(MemoryFlag.USE_VMDH), 5);
                expect("the index", register.get().index(), 5);
                expect(
                        "a second register",
                        ERROR_RESOURCE,
                        () -> expect("the index", register.get().index(), 5));
                s.a().memory.set(JAVA_LONG, 0, 77);
                s.a().finish(Post.of(
                        Post.Type.FMA_PUT,
                        s.a().region,
                        new Location(16, MemoryHandle.of(0, Side.BYTES, 5, false, true)),
                        8));
                expect("the word", s.b().memory.get(JAVA_LONG, 16), 77L);
            }),
            new Case("a full CQ reports an overrun, and works afterwards", CLIENTS, s -> {
                Cq small = s.b().nic.createCq(2, false);
                MemoryHandle target = s.b().nic.register(s.b().memory, small).handle();
                // A CQ holds at least what was asked for, and hardware rounds that up to a page.
                for (int i = 0; i < 1100; i++) {
                    s.a().finish(Post.cqWrite(target, 1));
                }
                List<ReturnCode> codes = Stream.generate(small::poll)
                        .takeWhile(Optional::isPresent)
                        .map(event -> event.orElseThrow().code())
                        .toList();
                expect("the number of overruns", Collections.frequency(codes, ERROR_RESOURCE), 1);
                s.a().finish(Post.cqWrite(target, 9));
                expect("the next event's data", s.b().next(small).id(), 9);
            }));

    private ResourceCases() {}
}
