<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:lang="en">
  <teiHeader>
    <fileDesc>
      <titleStmt>
        <title type="main">{{ citation.title }}</title>
        {% if edition.playable %}<title type="sub">An annotated edition</title>
        <respStmt xml:id="editors">
          <resp>Encoding, notes and rulings, written by a language model and reviewed by no historian</resp>
          <orgName>The Parlour Rulebook</orgName>
        </respStmt>{% else %}<respStmt xml:id="editors">
          <resp>Added to a copy of The Parlour Rulebook, whose program wrote this file, by</resp>
          <name>whoever keeps this copy</name>
        </respStmt>{% if edition.annotated %}
        <respStmt xml:id="annotator">
          <resp>Notes by</resp>
          <name>{{ edition.notes_by }}</name>
        </respStmt>{% endif %}{% endif %}
      </titleStmt>
      <editionStmt>
        <edition n="{{ version }}">Version {{ version }}, <date when="{{ released|date:"c" }}">{{ released|date:"j F Y" }}</date></edition>
      </editionStmt>
      <publicationStmt>
        <publisher>{% if not edition.playable %}Whoever keeps this copy of {% endif %}The Parlour Rulebook</publisher>{% if url %}
        <idno type="URI">{{ url }}</idno>{% endif %}
        <availability status="unknown">
          <p>{% if edition.playable %}No licence has been chosen. None is claimed, for the sheet or for our own work.{% else %}Ask whoever keeps this copy.{% endif %}</p>
        </availability>
      </publicationStmt>
      <sourceDesc>
        <bibl>{% if citation.author %}
          <author>{{ citation.author }}</author>{% endif %}
          <title level="m">{{ citation.title }}</title>{% if citation.place %}
          <pubPlace>{{ citation.place }}</pubPlace>{% endif %}{% if citation.publisher %}
          <publisher>{{ citation.publisher }}</publisher>{% endif %}{% if citation.year %}
          <date{% if when %} when="{{ citation.year }}"{% endif %}>{{ citation.year }}</date>{% endif %}{% if citation.series %}
          <series><title level="s">{{ citation.series }}</title>{% if citation.number %} <biblScope unit="issue">{{ citation.number }}</biblScope>{% endif %}</series>{% endif %}{% if citation.note %}
          <note resp="#editors">{{ citation.note }}</note>{% endif %}
          <note resp="#editors">{{ edition.provenance }}</note>
        </bibl>
      </sourceDesc>
    </fileDesc>
    <encodingDesc>
      <editorialDecl>
        <correction method="markup">
          <p>Nothing is corrected silently. Leave out every <gi>corr</gi>, and the <gi>body</gi> has the transcription’s words and no others. A <gi>sic</gi> does not say whether the slip is the printer’s or the transcriber’s.</p>
        </correction>
        <segmentation>
          <p>The <gi>body</gi> keeps the transcription’s order. Its division into <gi>seg</gi> elements, and every <att>type</att>, are {{ edition.playable|yesno:"ours,this copy’s" }}. {{ edition.numbers }} Where a rule breaks off and resumes elsewhere, <att>next</att> and <att>prev</att> join its parts.</p>
          <p>Each <gi>pb</gi> and its number are {{ edition.playable|yesno:"our inference,this copy’s" }}. Each <gi>lb</gi> is a line break of the transcription, which may not be the printer’s. {% if edition.playable %}All of the <gi>back</gi> is ours.{% endif %}</p>
        </segmentation>
        <normalization method="markup">
          <p>Words that the transcription puts between asterisks are in <gi>hi</gi>, without the asterisks. {% if not edition.playable %}A control character that XML forbids is given as a space. {% endif %}Nothing else is normalised.</p>
        </normalization>
      </editorialDecl>
      <tagsDecl>
        <rendition xml:id="starred" scheme="free">Between asterisks in the transcription. {% if edition.playable %}We take this to mean italics{% if not scans %}, but have not seen the printing{% endif %}{% else %}Shown as italics{% endif %}.</rendition>
      </tagsDecl>
    </encodingDesc>
  </teiHeader>{% if scans %}
  <facsimile>{% for scan, url in scans %}
    <graphic n="{{ forloop.counter }}" url="{{ url }}" mimeType="image/jpeg"><desc>{{ scan.label }}.{% if edition.scans.credit %} {{ edition.scans.credit }}.{% endif %}</desc></graphic>{% endfor %}
  </facsimile>{% endif %}
  <text>
    {# One line, since any space here would become part of the sheet's text. #}<body{% if not edition.playable %} xml:lang="und"{% endif %}>{% for block in blocks %}{% with first=block.0.piece %}{{ first.space }}{% if first.set_as == "text" %}<p>{% else %}<ab type="{{ first.set_as }}">{% endif %}{% for piece, number, new_page, words in block %}{% if not forloop.first %}{{ piece.space }}{% endif %}{% if new_page %}<pb n="{{ piece.page }}" resp="#editors"/>{% endif %}<seg xml:id="{{ lead }}{{ piece.anchor }}"{% if number %} type="rule" n="{{ number }}"{% endif %}{% if piece.breaks_off %} part="I" next="#{{ lead }}{{ piece.id }}-resumed"{% elif piece.resumes %} part="F" prev="#{{ lead }}{{ piece.id }}"{% endif %}>{{ words }}</seg>{% endfor %}{% if first.set_as == "text" %}</p>{% else %}</ab>{% endif %}{% endwith %}{% endfor %}
    </body>{% if edition.annotated %}
    <back>
      <div type="notes" resp="#{{ edition.playable|yesno:"editors,annotator" }}">{% if edition.playable %}
        <head>Notes and rulings</head>
        <p>A ruling is a decision of ours, where the sheet is silent or can be read two ways. It is no part of the sheet.</p>{% endif %}{% for slip in citation.corrections %}
        <note type="editorial" subtype="correction" resp="#editors" target="#{{ slip.passage }}">
          <label>{{ slip.reads }}</label>
          <p>{{ slip.why }}</p>
        </note>{% endfor %}{% for note in notes %}
        <note xml:id="{{ note.id }}" type="editorial" subtype="{{ note.kind }}" resp="#{{ edition.playable|yesno:"editors,annotator" }}" target="#{{ lead }}{{ note.passage }}">
          <label>{{ note.label }}</label>
          {{ note.prose }}
        </note>{% endfor %}
      </div>{% if edition.playable %}
      <div type="bibliography" resp="#editors">
        <head>The bibliography of The Parlour Rulebook</head>
        <listBibl>{% for source, text in bibliography %}
          <bibl xml:id="source-{{ source.id }}" n="{{ forloop.counter }}">{{ text }}{% if source.url %} <ptr target="{{ source.url }}"/>{% endif %} <note type="seen" resp="#editors">{{ source.how_seen }}.</note></bibl>{% endfor %}
        </listBibl>
      </div>{% endif %}
    </back>{% endif %}
  </text>
</TEI>
