package io.github.jellykafka.rdf;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.jena.util.JenaXMLInput;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;
import org.xml.sax.helpers.LocatorImpl;

/**
 * Refuses XML that depends on an external DTD or entity. Jena never loads those, but it reads their
 * references as empty text, which would change the data.
 */
final class XmlProlog extends DefaultHandler2 {
  private static final int MAX_BYTES = 8 << 20;

  private Locator locator = new LocatorImpl();

  private XmlProlog() {}

  /** Checks what stands before the root element, and returns the document from its start. */
  static InputStream checked(InputStream document) throws IOException {
    InputStream in = new BufferedInputStream(document);
    in.mark(MAX_BYTES + 1);
    try {
      XmlProlog handler = new XmlProlog();
      XMLReader reader = JenaXMLInput.createXMLReader();
      reader.setContentHandler(handler);
      reader.setErrorHandler(handler);
      reader.setProperty("http://xml.org/sax/properties/declaration-handler", handler);
      reader.setProperty("http://xml.org/sax/properties/lexical-handler", handler);
      reader.parse(
          new InputSource(
              BoundedInputStream.builder()
                  .setInputStream(in)
                  .setMaxCount(MAX_BYTES)
                  .setPropagateClose(false)
                  .get()));
    } catch (RootReached expected) {
      in.reset();
    } catch (SAXParseException e) {
      throw RdfException.at(e.getLineNumber(), e.getColumnNumber(), e.getMessage());
    } catch (SAXException | ParserConfigurationException e) {
      throw new IllegalStateException("This JVM's XML parser cannot be made safe", e);
    }
    return in;
  }

  @Override
  public void setDocumentLocator(Locator locator) {
    this.locator = locator;
  }

  @Override
  public void startDTD(String name, @Nullable String publicId, @Nullable String systemId)
      throws SAXException {
    if (systemId != null) {
      throw refusal(systemId);
    }
  }

  @Override
  public void externalEntityDecl(String name, @Nullable String publicId, String systemId)
      throws SAXException {
    throw refusal(name);
  }

  @Override
  public void startElement(String uri, String localName, String name, Attributes attributes)
      throws SAXException {
    throw new RootReached();
  }

  private SAXException refusal(String name) {
    return new SAXParseException(
        "The external DTD or entity '" + name + "' is never loaded; put its text in the document",
        locator);
  }

  private static final class RootReached extends SAXException {
    private static final long serialVersionUID = 1L;
  }
}
