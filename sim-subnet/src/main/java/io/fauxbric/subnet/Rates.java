package io.fauxbric.subnet;

import io.fauxbric.core.LinkModes;
import io.fauxbric.core.Port;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.base.Speed;
import io.fauxbric.subnet.wire.Smp;
import io.fauxbric.subnet.wire.Smp.MellanoxPortInfo;
import io.fauxbric.subnet.wire.Smp.PortInfo;
import org.jspecify.annotations.Nullable;

/** Widths and speeds in MADs, which spread a port's one mask of speeds over three fields. */
final class Rates {
    private static final int BASIC_SPEEDS = Speed.SDR.code() | Speed.DDR.code() | Speed.QDR.code();
    private static final int FDR10 = Speed.FDR10.code();
    private static final int EXTENDED_SHIFT = Integer.numberOfTrailingZeros(Speed.FDR.code());

    private Rates() {}

    static void read(Port port, byte[] info) {
        LinkModes modes = port.modes();
        LinkRate rate = port.rate();
        PortInfo.WIDTH_SUPPORTED.set(info, modes.supportedWidths());
        PortInfo.WIDTH_ENABLED.set(info, modes.enabledWidths());
        PortInfo.WIDTH_ACTIVE.set(info, rate.widthCode());
        PortInfo.SPEED_SUPPORTED.set(info, modes.supportedSpeeds() & BASIC_SPEEDS);
        PortInfo.SPEED_ENABLED.set(info, modes.enabledSpeeds() & BASIC_SPEEDS);
        PortInfo.SPEED_ACTIVE.set(info, Math.min(rate.speed().code(), Speed.QDR.code()));
        PortInfo.EXTENDED_SUPPORTED.set(info, extended(modes.supportedSpeeds()));
        PortInfo.EXTENDED_ENABLED.set(info, extended(modes.enabledSpeeds()));
        PortInfo.EXTENDED_ACTIVE.set(info, extended(Math.min(rate.speed().code(), Speed.NDR.code())));
    }

    private static int extended(int speeds) {
        return speeds >> EXTENDED_SHIFT & 0xf;
    }

    /** The bits of CapabilityMask2 that are about rates. */
    static int capabilities(Port port) {
        int speeds = port.modes().supportedSpeeds();
        return ((speeds & Speed.HDR.code()) == 0 ? 0 : PortInfo.HAS_2X_AND_HDR)
                | ((speeds & Speed.NDR.code()) == 0 ? 0 : PortInfo.HAS_NDR);
    }

    static void check(Port port, byte[] info) {
        int widths = PortInfo.WIDTH_ENABLED.get(info);
        int speeds = PortInfo.SPEED_ENABLED.get(info);
        Refusal.unless(widths == 0 || (widths & port.modes().supportedWidths()) != 0);
        Refusal.unless(speeds == 0 || (speeds & port.modes().supportedSpeeds() & BASIC_SPEEDS) != 0);
    }

    /** In each field 0 changes nothing, and all ones enables whatever is supported. */
    static void write(Port port, byte[] info) {
        int widths = PortInfo.WIDTH_ENABLED.get(info);
        int basic = PortInfo.SPEED_ENABLED.get(info);
        int extended = PortInfo.EXTENDED_ENABLED.get(info);
        int speeds = port.modes().enabledSpeeds();
        if (basic != 0) {
            speeds = (speeds & ~BASIC_SPEEDS) | (basic & BASIC_SPEEDS);
        }
        if (extended != 0 && extended != extended(speeds)) {
            speeds = (speeds & (BASIC_SPEEDS | FDR10))
                    | (extended == PortInfo.NO_EXTENDED_SPEED ? 0 : extended << EXTENDED_SHIFT);
        }
        port.enable(widths == 0 ? port.modes().enabledWidths() : widths, speeds);
    }

    static byte[] mellanoxPortInfo(Port port, byte @Nullable [] written) {
        LinkModes modes = port.modes();
        if (written != null && MellanoxPortInfo.STATE_CHANGE_ENABLE.isSet(written)) {
            port.enable(
                    modes.enabledWidths(),
                    (modes.enabledSpeeds() & ~FDR10) | (MellanoxPortInfo.ENABLED.isSet(written) ? FDR10 : 0));
        }
        byte[] info = new byte[Smp.BYTES];
        MellanoxPortInfo.SUPPORTED.set(info, (modes.supportedSpeeds() & FDR10) != 0);
        MellanoxPortInfo.ENABLED.set(info, (modes.enabledSpeeds() & FDR10) != 0);
        MellanoxPortInfo.ACTIVE.set(info, port.rate().speed() == Speed.FDR10);
        return info;
    }
}
