package io.github.jellykafka.gateway.memory;

import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * XML streams, but entities let a short text stand for a long one, and a literal becomes a tree.
 */
final class XmlCost extends DefaultHandler {
  private static final int CHARACTER = 8;
  private static final int ELEMENT = 300;

  /** The code in the JDK's message, in every language. */
  private static final String ENTITIES_TOO_LARGE = "JAXP00010004";

  /** The scan stops here, since its own stack of open elements takes memory too. */
  private static final long HOPELESS = Runtime.getRuntime().maxMemory();

  private long bytes;

  private XmlCost() {}

  static long of(byte[] document, int maxEntityBytes) {
    XmlCost cost = new XmlCost();
    try {
      parser(maxEntityBytes).parse(new ByteArrayInputStream(document), cost);
    } catch (SAXException | IOException e) {
      // The real parser stops at any other fault too, and says where it is.
      if (String.valueOf(e.getMessage()).contains(ENTITIES_TOO_LARGE)) {
        throw new Refusal(
            Reason.TOO_LARGE,
            "The XML entities stand for more than input.max.bytes, which is " + maxEntityBytes);
      }
    }
    return cost.bytes;
  }

  @Override
  public void startElement(String uri, String localName, String name, Attributes attributes)
      throws SAXException {
    bytes += ELEMENT;
    if (bytes > HOPELESS) {
      throw new SAXException("Enough is known");
    }
    for (int i = 0; i < attributes.getLength(); i++) {
      bytes += (long) CHARACTER * attributes.getValue(i).length();
    }
  }

  @Override
  public void characters(char[] text, int start, int length) {
    for (int i = start; i < start + length; i++) {
      bytes += text[i] == '<' ? ELEMENT : CHARACTER;
    }
  }

  /** It opens no file and no connection. */
  private static SAXParser parser(int maxEntityBytes) {
    try {
      SAXParser parser = SAXParserFactory.newDefaultInstance().newSAXParser();
      parser.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
      parser.setProperty("jdk.xml.totalEntitySizeLimit", Integer.toString(maxEntityBytes));
      return parser;
    } catch (ParserConfigurationException | SAXException e) {
      throw new IllegalStateException(e);
    }
  }
}
