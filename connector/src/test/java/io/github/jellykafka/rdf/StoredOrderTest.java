package io.github.jellykafka.rdf;

import static io.github.jellykafka.rdf.RdfSyntax.NQUADS;
import static io.github.jellykafka.rdf.RdfSyntax.TRIG;
import static io.github.jellykafka.rdf.RdfSyntax.TURTLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.RdfBatch;
import java.util.List;
import java.util.Map;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;

/**
 * Stored offsets count statements, and stores hold labels. What is expected here came from release
 * 0.1.0, and must never be changed.
 */
class StoredOrderTest {
  @Test
  void keepsTheOrderOfStatementsAndTheLabelsOfNodes() {
    String document =
        """
        @base <http://example.org/a/b> .
        @prefix : <c/> .
        <#s> :p [ :q ( 1 [] ( _:x ) () ) ; :r [ a :T ] ], _:X-a_002eb .
        ( :m [ :n 2.0 ] ) :p << [] :q << :s :p :o >> ~ >> .
        PREFIX : <../d#>
        :s :p :o ~ :r {| :q [] {| :z 1e0 |} |} {| :q true |} ~ ~ [] .
        [] { :s :q :Inc.. :s :p <<( [] a "x"@EN-gb--rtl )>> }
        GRAPH _:x { <> :p\\.q%20 '''a
        "b"''' }
        """;
    String expected =
        """
        _:S-1 <rdf:first> "1"^^<xsd:integer> .
        _:S-1 <rdf:rest> _:S-3 .
        _:S-3 <rdf:first> _:S-2 .
        _:S-4 <rdf:first> _:Sx .
        _:S-4 <rdf:rest> <rdf:nil> .
        _:S-3 <rdf:rest> _:S-5 .
        _:S-5 <rdf:first> _:S-4 .
        _:S-5 <rdf:rest> _:S-6 .
        _:S-6 <rdf:first> <rdf:nil> .
        _:S-6 <rdf:rest> <rdf:nil> .
        _:S-0 </a/c/q> _:S-1 .
        _:S-7 <rdf:type> </a/c/T> .
        _:S-0 </a/c/r> _:S-7 .
        </a/b#s> </a/c/p> _:S-0 .
        </a/b#s> </a/c/p> _:SX-a_002eb .
        _:S-8 <rdf:first> </a/c/m> .
        _:S-9 </a/c/n> "2.0"^^<xsd:decimal> .
        _:S-8 <rdf:rest> _:S-a .
        _:S-a <rdf:first> _:S-9 .
        _:S-a <rdf:rest> <rdf:nil> .
        _:S-c <rdf:reifies> <<( </a/c/s> </a/c/p> </a/c/o> )>> .
        _:S-d <rdf:reifies> <<( _:S-b </a/c/q> _:S-c )>> .
        _:S-8 </a/c/p> _:S-d .
        </d#s> </d#p> </d#o> .
        </d#r> <rdf:reifies> <<( </d#s> </d#p> </d#o> )>> .
        </d#r> </d#q> _:S-e .
        _:S-f <rdf:reifies> <<( </d#r> </d#q> _:S-e )>> .
        _:S-f </d#z> "1e0"^^<xsd:double> .
        _:S-g <rdf:reifies> <<( </d#s> </d#p> </d#o> )>> .
        _:S-g </d#q> "true"^^<xsd:boolean> .
        _:S-h <rdf:reifies> <<( </d#s> </d#p> </d#o> )>> .
        _:S-i <rdf:reifies> <<( </d#s> </d#p> </d#o> )>> .
        </d#s> </d#q> </d#Inc.> _:S-j .
        </d#s> </d#p> <<( _:S-k <rdf:type> "x"@en-GB--rtl )>> _:S-j .
        </a/b> </d#p.q%20> "a\\n\\"b\\"" _:Sx .
        """;
    RdfBatch batch = RdfInput.of(TRIG).withScope("S").read(document);
    String shortened =
        RdfOutput.toText(NQUADS, batch)
            .replace("http://www.w3.org/1999/02/22-rdf-syntax-ns#", "rdf:")
            .replace("http://www.w3.org/2001/XMLSchema#", "xsd:")
            .replace("http://example.org", "");
    assertThat(shortened).isEqualTo(expected);
    assertThat(batch.prefixes()).isEqualTo(Map.of("", "http://example.org/d#"));
  }

  @Test
  void keptLabelsAreReadBackFromTheirSpelling() {
    List<Quad> quads =
        RdfInput.of(TURTLE).keepingLabels().read("_:X-a_002eb <a:p> _:X-b, [] .").quads();
    assertThat(quads.get(0).getSubject().getBlankNodeLabel()).isEqualTo("a.b");
    assertThat(quads.get(0).getObject().getBlankNodeLabel()).isEqualTo("X-b");
    assertThat(quads.get(1).getObject().getBlankNodeLabel()).matches("[A-Za-z0-9]{12}-0");
  }
}
