package io.github.jellykafka.rdf;

import java.util.Random;
import java.util.function.Supplier;

/** Valid N-Triples, N-Quads, Turtle and TriG in all their forms, and slips of the hand in them. */
final class RandomDocuments {
  static final RdfSyntax[] SYNTAXES = {
    RdfSyntax.NTRIPLES, RdfSyntax.NQUADS, RdfSyntax.TURTLE, RdfSyntax.TRIG
  };

  private static final String SLIPS = " \t\n\r\"'<>()[]{}|~_:;,.-+^@\\#%/aeué·×10";

  private final Random random;
  private final RdfSyntax syntax;
  private final boolean turtle;

  RandomDocuments(Random random, RdfSyntax syntax) {
    this.random = random;
    this.syntax = syntax;
    this.turtle = syntax == RdfSyntax.TURTLE || syntax == RdfSyntax.TRIG;
  }

  String next(int parts) {
    StringBuilder text =
        new StringBuilder(turtle ? "@prefix : <a:> . PREFIX é.x: <x/> prefix a:<b:>\n" : "");
    for (int i = 0; i < parts; i++) {
      text.append(turtle ? topLevel() : line());
    }
    return text.toString();
  }

  String damage(String document) {
    StringBuilder text = new StringBuilder(document.replace("😀", ""));
    for (int slips = 1 + random.nextInt(2); slips > 0; slips--) {
      int at = random.nextInt(text.length());
      String typed = String.valueOf(SLIPS.charAt(random.nextInt(SLIPS.length())));
      text.replace(at, at + random.nextInt(2), random.nextInt(3) == 0 ? "" : typed);
    }
    return text.toString();
  }

  private String line() {
    boolean named = syntax == RdfSyntax.NQUADS && random.nextBoolean();
    String graph = named ? pick("<a:g>", "_:g", "<urn:x-arq:DefaultGraph>") : "";
    return join(resource(), iri(), term(2), graph, ".")
        + pick("\n", "\r\n", "\r", " # é\n\n", " <a:s> <a:p> <a:o>.\n");
  }

  private String topLevel() {
    int choice = random.nextInt(8);
    if (choice == 0) {
      return pick(
          "@base <http://example.com/a/b> .",
          "BASE <../c/?q>\n",
          "@prefix : <d#> .",
          "PREFIX a: <http://example.net/>",
          "VERSION '1.2' ",
          "@version \"1.2\" .");
    }
    if (syntax == RdfSyntax.TRIG && choice < 4) {
      String name = pick("", resource(), "GRAPH " + resource(), "<urn:x-arq:DefaultGraph>");
      String last = random.nextBoolean() ? "" : join(resource(), predicates(1));
      return join(name, "{", repeat(2, this::triples), last, "}");
    }
    return triples();
  }

  private String triples() {
    return switch (random.nextInt(8)) {
      case 0 -> join("[", predicates(1), "]", pick("", predicates(1)), ". ");
      case 1 -> join(reified(1), pick("", predicates(1)), ". ");
      case 2 -> join(list(1), predicates(1), ". ");
      default -> join(resource(), predicates(2)) + pick(". ", " .\n");
    };
  }

  private String predicates(int depth) {
    Supplier<String> item =
        () -> join(verb(), annotated(depth), repeat(1, () -> join(",", annotated(depth))));
    return join(item.get(), repeat(1, () -> join(pick(";", ";;"), item.get())), pick("", "", ";"));
  }

  private String annotated(int depth) {
    if (depth == 0 || random.nextInt(6) > 0) {
      return object(depth);
    }
    Supplier<String> annotation =
        () -> random.nextBoolean() ? reifier() : join("{|", predicates(depth - 1), "|}");
    return join(object(depth), annotation.get(), repeat(2, annotation));
  }

  private String object(int depth) {
    return switch (depth == 0 ? -1 : random.nextInt(10)) {
      case 0 -> join("[", predicates(depth - 1), "]");
      case 1 -> list(depth - 1);
      case 2 -> reified(depth - 1);
      case 3 -> pick("true", "false");
      default -> term(depth);
    };
  }

  private String list(int depth) {
    return join("(", repeat(3, () -> object(depth)), ")");
  }

  private String reified(int depth) {
    String subject = depth > 0 && random.nextBoolean() ? reified(depth - 1) : resource();
    String object = depth > 0 && random.nextBoolean() ? reified(depth - 1) : term(depth);
    return join("<<", subject, verb(), object, pick("", reifier()), ">>");
  }

  private String reifier() {
    return join("~", pick("", resource()));
  }

  private String term(int depth) {
    int choice = random.nextInt(8);
    if (choice == 0 && depth > 0) {
      return join("<<(", resource(), verb(), term(depth - 1), ")>>");
    }
    if (choice == 1 && turtle) {
      return pick("0", "-12", "+1.50", ".5", "1e3", "1.E-2", "-.1e+10", "007");
    }
    return choice < 5 ? literal() : resource();
  }

  private String literal() {
    String quote = turtle ? pick("\"", "'", "\"\"\"", "'''") : "\"";
    String inner = quote.length() == 3 ? pick("\n", "\r\n", quote.substring(1) + "x") : "#";
    Supplier<String> piece =
        () ->
            pick(
                "a long enough word",
                " ",
                "é",
                "😀",
                "\t",
                "\\n",
                "\\\\",
                "\\\"",
                "\\'",
                "\\u00e9",
                "\\U0001F600",
                "\\uD83D\\uDE00",
                inner);
    String suffix =
        pick(
            "",
            "",
            "@en",
            "@en-GB",
            " @EN-us",
            "@ar--rtl",
            "@zh-hant-TW--ltr",
            "^^" + iri(),
            " ^^ " + iri(),
            "^^<http://www.w3.org/2001/XMLSchema#string>");
    return quote + repeat(3, piece) + quote + suffix;
  }

  private String verb() {
    return turtle && random.nextInt(4) == 0 ? "a" : iri();
  }

  private String resource() {
    return random.nextInt(4) > 0
        ? iri()
        : pick("_:b", "_:0", "_:a.b-é", "_:X-_002d", "_:_😀", turtle ? pick("[]", "[ ]") : "_:c");
  }

  private String iri() {
    if (turtle && random.nextBoolean()) {
      return pick(":", "a:", "é.x:") + pick("", "p", "1", "a.b", "x:y", "%2F\\~", "漢·", "_-");
    }
    return pick(
        "<a:s>",
        "<http://example.org/p#é>",
        "<a:\\u0020|{x}>",
        "<a:/../x>",
        "<r>",
        "<>",
        "<#f>",
        "<../u?q>",
        "<urn:n:" + random.nextInt(1000) + ">");
  }

  private String join(String... tokens) {
    StringBuilder text = new StringBuilder();
    for (String token : tokens) {
      text.append(token).append(turtle ? pick(" ", " ", " ", "\n\t", " #c\r\n") : pick(" ", "\t "));
    }
    return text.toString();
  }

  private String repeat(int most, Supplier<String> part) {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(most + 1); i > 0; i--) {
      text.append(part.get()).append(' ');
    }
    return text.toString();
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
