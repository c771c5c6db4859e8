package io.fauxbric.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.nio.charset.StandardCharsets;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;

/** What {@code --json} prints. */
record JsonDocument(
        String format, int version, @JsonUnwrapped Object findings) {
    /** Goes up when a field of any document is removed or changes its meaning. */
    private static final int VERSION = 1;

    static byte[] of(String format, Record findings) {
        String text = JsonMapper.builder()
                .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
                .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
                .enable(SerializationFeature.INDENT_OUTPUT)
                .build()
                .writeValueAsString(new JsonDocument(format, VERSION, findings));
        return (text + "\n").getBytes(StandardCharsets.UTF_8);
    }
}
