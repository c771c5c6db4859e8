package io.fauxbric.gni;

/** The credentials that a launcher gives a job. Domains reach each other only within one job. */
public record Job(int ptag, int cookie) {
    /** On Aries, asks the driver for the ptag that goes with the cookie. */
    public static final int FIND_PTAG = 255;

    /** The job that every node knows from the start. */
    public static final Job LAUNCHED = new Job(100, 0x1234_0000);
}
