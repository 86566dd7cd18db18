package io.github.jellykafka.it.sparql;

import java.util.List;

/** Fuseki with TDB2, whose queries see the union of the named graphs as the default graph. */
class UnionFusekiIT extends DefaultGraphContract {
  @Override
  RealStore start() {
    return RealStore.unionFuseki();
  }

  @Override
  String extras() {
    return ":s :p 'x'^^xsd:integer, 'a'@ar--rtl, <<( _:shared :p <<( :a :b 1 )>> )>> .";
  }

  @Override
  List<String> changedValues() {
    return List.of("'2024-01-02T03:04:05'^^xsd:dateTimeStamp");
  }
}
