package io.fauxbric.scenarios;

import io.fauxbric.core.base.InputException;
import io.fauxbric.scenarios.recording.Recordings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.List;

/** A kind of file that describes a cluster. Files are told apart by content, never by name. */
interface FileFormat {
    int HEAD_BYTES = 8192;

    /** Whether a file that starts with these bytes is of this kind. */
    boolean recognises(byte[] head);

    /** Adds what the file describes. Messages call it {@code name}. */
    void read(InputStream in, String name, Draft draft) throws IOException;

    /** All of a stream, which messages call a {@code kind}, unless it is too long. */
    static byte[] readAtMost(int bytes, InputStream in, String kind, String name) throws IOException {
        byte[] all = in.readNBytes(bytes + 1);
        if (all.length > bytes) {
            throw new InputException("a " + kind + " has at most " + (bytes >> 20) + " MiB").at(name);
        }
        return all;
    }

    /** Reads a recording of any kind, and anything else as a scenario. The stream is read once, so it may be a pipe. */
    static void readAny(InputStream in, String name, Draft draft) throws IOException {
        byte[] head = in.readNBytes(HEAD_BYTES);
        InputStream whole = new SequenceInputStream(new ByteArrayInputStream(head), in);
        for (FileFormat recording : List.<FileFormat>of(new TreeArchive(), new TextArchive(), new AriesLinkList())) {
            if (recording.recognises(head)) {
                recording.read(whole, name, draft);
                return;
            }
        }
        byte[] bytes = whole.readNBytes(Recordings.MOST_TEXT_BYTES + 1);
        if (YamlScenario.startsLikeOne(head) || !draft.recordings().readText(bytes, name)) {
            draft.afterRecordings(() -> YamlScenario.read(bytes, name, draft));
        }
    }
}
