<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<title>{{ site.title }}</title>
<subtitle>{{ site.description }}</subtitle>
<id>{{ base_url }}</id>
<link href="{{ base_url }}"/>
<link rel="self" href="{{ base_url }}feed.xml"/>
<author><name>{{ site.title }}</name></author>
<updated>{{ updated.isoformat() }}</updated>
{% for post, html in entries %}
{% set address = base_url ~ post.file.url[1:] | urlencode %}
<entry>
<title>{{ post.title }}</title>
<id>{{ address }}</id>
<link href="{{ address }}"/>
<published>{{ post.file.meta.date.isoformat() }}</published>
<updated>{{ changed[post.file.url].isoformat() }}</updated>
{% for tag in post.file.meta.tags %}<category term="{{ tag }}"/>{% endfor %}
<summary type="html">{{ post.summary | forceescape }}</summary>
<content type="html">{{ html | forceescape }}</content>
</entry>
{% endfor %}
</feed>
