package io.fauxbric.cli;

import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Our own messages, on standard error. */
final class Messages {
    /** Messages quote the input, which can be megabytes long. */
    private static final int LONGEST_MESSAGE = 1000;

    private static final int MOST_MESSAGES = 20;

    private Messages() {}

    static void complain(String message) {
        System.err.println("fauxbric: " + StringUtils.abbreviateMiddle(message, " ... ", LONGEST_MESSAGE));
    }

    /** A log can give thousands of messages, so only the first are shown. */
    static void complain(List<String> messages) {
        messages.stream().limit(MOST_MESSAGES).forEach(Messages::complain);
        if (messages.size() > MOST_MESSAGES) {
            complain("and " + (messages.size() - MOST_MESSAGES)
                    + " more; if they are from a log, --from and --to choose a part of it");
        }
    }
}
