package io.fauxbric.cli.report;

import org.jsoup.nodes.Element;

/** Shapes for an inline drawing. All text goes through jsoup, so a user's names stay text. */
final class Svg {
    static final int WIDTH = 1120;

    private Svg() {}

    static Element canvas(Element parent, String id, double height) {
        return parent.appendElement("div")
                .addClass("drawing")
                .appendElement("svg")
                .id(id)
                .attr("viewBox", "0 0 " + WIDTH + " " + number(height));
    }

    static Element box(Element parent, String style, double x, double y, double width, double height) {
        return parent.appendElement("rect")
                .attr("class", style)
                .attr("x", number(x))
                .attr("y", number(y))
                .attr("width", number(width))
                .attr("height", number(height));
    }

    static Element path(Element parent, String style, String steps) {
        return parent.appendElement("path").attr("class", style).attr("d", steps);
    }

    static Element text(Element parent, String style, double x, double y, String text) {
        return parent.appendElement("text")
                .attr("class", style)
                .attr("x", number(x))
                .attr("y", number(y))
                .text(text);
    }

    static void tip(Element shape, String text) {
        shape.appendElement("title").text(text);
    }

    static String point(double x, double y) {
        return number(x) + "," + number(y);
    }

    static String number(double value) {
        return Double.toString(Math.rint(value * 10) / 10);
    }
}
