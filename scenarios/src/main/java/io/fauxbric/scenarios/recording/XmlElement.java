package io.fauxbric.scenarios.recording;

import io.fauxbric.core.base.InputException;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** An element of an XML file, with its line. */
record XmlElement(String tag, Map<String, String> attributes, List<XmlElement> children, String place) {
    private static final int DEEPEST = 64;

    /** Parses the first element of these lines, without reading any DTD or entity. */
    static XmlElement parse(List<Line> lines) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        Function<@Nullable Location, String> place =
                at -> lines.get(Math.clamp(at == null ? 0 : at.getLineNumber() - 1L, 0, lines.size() - 1))
                        .place();
        Deque<XmlElement> open = new ArrayDeque<>();
        try {
            XMLStreamReader xml = factory.createXMLStreamReader(
                    new StringReader(lines.stream().map(Line::text).collect(Collectors.joining("\n"))));
            while (true) {
                xml.next();
                if (xml.isStartElement()) {
                    XmlElement element = new XmlElement(
                            xml.getLocalName(), new HashMap<>(), new ArrayList<>(), place.apply(xml.getLocation()));
                    for (int i = 0; i < xml.getAttributeCount(); i++) {
                        element.attributes.put(xml.getAttributeLocalName(i), xml.getAttributeValue(i));
                    }
                    if (open.size() == DEEPEST) {
                        throw new InputException("XML nests at most " + DEEPEST + " deep").at(element.place);
                    }
                    Optional.ofNullable(open.peek()).ifPresent(parent -> parent.children.add(element));
                    open.push(element);
                } else if (xml.isEndElement()) {
                    XmlElement closed = open.pop();
                    if (open.isEmpty()) {
                        return closed;
                    }
                }
            }
        } catch (XMLStreamException e) {
            throw new InputException(
                            "not valid XML: " + String.valueOf(e.getMessage()).replaceFirst("(?s).*Message: ", ""))
                    .at(place.apply(e.getLocation()));
        }
    }

    /** An attribute; empty text if it is absent. */
    String get(String name) {
        return attributes.getOrDefault(name, "");
    }

    /** An attribute's value, whose mistakes get this element's line. */
    <T> Optional<T> read(String name, Function<String, T> parser) {
        try {
            return Optional.ofNullable(attributes.get(name)).map(parser);
        } catch (InputException e) {
            throw e.at(name).at(place);
        }
    }

    Stream<XmlElement> children(String wanted) {
        return children.stream().filter(child -> child.tag.equals(wanted));
    }

    /** Itself and all below it, in the file's order. */
    List<XmlElement> all() {
        List<XmlElement> all = new ArrayList<>(List.of(this));
        children.forEach(child -> all.addAll(child.all()));
        return all;
    }

    XmlElement copy(String newPlace) {
        return new XmlElement(
                tag,
                new HashMap<>(attributes),
                children.stream().map(child -> child.copy(newPlace)).toList(),
                newPlace);
    }
}
