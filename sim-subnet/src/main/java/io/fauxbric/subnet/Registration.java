package io.fauxbric.subnet;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.subnet.wire.Mad;
import java.util.BitSet;

/**
 * What an agent asks to receive, besides the responses to its own requests.
 *
 * @param qp 0 for subnet management, 1 for the other classes
 * @param managementClass 0 for none
 * @param rmpp whether it sends and receives whole RMPP messages
 */
public record Registration(int qp, int managementClass, int classVersion, int oui, BitSet methods, boolean rmpp) {
    private static final int CLASSES = 0x50;
    private static final int CLASS_VERSIONS = 0x83;

    /** An agent that only asks. */
    public static Registration client(int qp) {
        return new Registration(qp, 0, 0, 0, new BitSet(), true);
    }

    /** The checks of {@code ib_register_mad_agent}. */
    void check(AdapterPort port) {
        if (qp != 0 && qp != 1) {
            throw Errno.EINVAL.because("MADs use queue pairs 0 and 1");
        }
        if (managementClass != 0
                && (classVersion >= CLASS_VERSIONS
                        || (managementClass >= CLASSES && managementClass != Mad.CLASS_DIRECTED)
                        || (Mad.hasOui(managementClass) && oui == 0)
                        || (rmpp && !Mad.hasRmpp(managementClass))
                        || Mad.isSubnetClass(managementClass) != (qp == 0))) {
            throw Errno.EINVAL.because("no such class on this queue pair");
        }
        if (qp == 0 && port.linkLayer() != LinkLayer.INFINIBAND) {
            throw Errno.EPROTONOSUPPORT.because("only InfiniBand has subnet management");
        }
    }

    boolean overlaps(Registration other) {
        return managementClass != 0
                && isFor(other.managementClass, other.classVersion, other.oui)
                && methods.intersects(other.methods);
    }

    boolean takes(byte[] request) {
        return managementClass != 0
                && isFor(Mad.CLASS.get(request), Mad.CLASS_VERSION.get(request), Mad.OUI.get(request))
                && methods.get(Mad.METHOD.get(request));
    }

    private boolean isFor(int otherClass, int otherVersion, int otherOui) {
        return managementClass == otherClass
                && classVersion == otherVersion
                && (!Mad.hasOui(managementClass) || oui == otherOui);
    }
}
