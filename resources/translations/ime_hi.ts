<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="hi_IN">
  <context>
    <name>ime</name>
    <message>
      <source>&amp;Assistant</source>
      <translation>सहायक (&amp;A)</translation>
    </message>
    <message>
      <source>&amp;Close</source>
      <translation>बंद करें (&amp;C)</translation>
    </message>
    <message>
      <source>&amp;Copy</source>
      <translation>कॉपी करें (&amp;C)</translation>
    </message>
    <message>
      <source>&amp;Edit</source>
      <translation>संपादन (&amp;E)</translation>
    </message>
    <message>
      <source>&amp;Explain the prediction</source>
      <translation>सुझाव समझाएँ (&amp;E)</translation>
    </message>
    <message>
      <source>&amp;File</source>
      <translation>फ़ाइल (&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Got it</source>
      <translation>ठीक है (&amp;G)</translation>
    </message>
    <message>
      <source>&amp;New</source>
      <translation>नया (&amp;N)</translation>
    </message>
    <message>
      <source>&amp;Open…</source>
      <translation>खोलें (&amp;O)…</translation>
    </message>
    <message>
      <source>&amp;Paste</source>
      <translation>चिपकाएँ (&amp;P)</translation>
    </message>
    <message>
      <source>&amp;Redo</source>
      <translation>फिर से करें (&amp;R)</translation>
    </message>
    <message>
      <source>&amp;Restore</source>
      <translation>वापस लाएँ (&amp;R)</translation>
    </message>
    <message>
      <source>&amp;Save</source>
      <translation>सहेजें (&amp;S)</translation>
    </message>
    <message>
      <source>&amp;Undo</source>
      <translation>पूर्ववत करें (&amp;U)</translation>
    </message>
    <message>
      <source>&amp;View</source>
      <translation>दृश्य (&amp;V)</translation>
    </message>
    <message>
      <source>A font is missing. On Debian, install {}.</source>
      <translation>एक फ़ॉन्ट नहीं मिला। Debian पर {} इंस्टॉल करें।</translation>
    </message>
    <message>
      <source>Add</source>
      <translation>जोड़ें</translation>
    </message>
    <message>
      <source>Always</source>
      <translation>हमेशा</translation>
    </message>
    <message>
      <source>Another program has changed this file. Overwrite its changes?</source>
      <translation>किसी दूसरे प्रोग्राम ने यह फ़ाइल बदली है। क्या उसके बदलाव मिटाकर सहेजें?</translation>
    </message>
    <message>
      <source>Attention and leading tokens at each pass</source>
      <translation>हर चरण का ध्यान और सबसे संभावित शब्द</translation>
    </message>
    <message>
      <source>Automatic</source>
      <translation>अपने आप</translation>
    </message>
    <message>
      <source>Candidates</source>
      <translation>सुझाव</translation>
    </message>
    <message>
      <source>Chinese</source>
      <translation>चीनी</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>बंद करें</translation>
    </message>
    <message>
      <source>Close the popup</source>
      <translation>सुझाव बंद करें</translation>
    </message>
    <message>
      <source>Convert Latin letters</source>
      <translation>रोमन अक्षरों को बदलें</translation>
    </message>
    <message>
      <source>Copy</source>
      <translation>कॉपी करें</translation>
    </message>
    <message>
      <source>Cu&amp;t</source>
      <translation>काटें (&amp;T)</translation>
    </message>
    <message>
      <source>Device</source>
      <translation>डिवाइस</translation>
    </message>
    <message>
      <source>Done.</source>
      <translation>हो गया।</translation>
    </message>
    <message>
      <source>Editor</source>
      <translation>संपादक</translation>
    </message>
    <message>
      <source>English</source>
      <translation>अंग्रेज़ी</translation>
    </message>
    <message>
      <source>Erase everything that ime has learned from you?</source>
      <translation>क्या ime ने आपसे जो कुछ सीखा है, सब मिटा दें?</translation>
    </message>
    <message>
      <source>Erase everything…</source>
      <translation>सब मिटाएँ…</translation>
    </message>
    <message>
      <source>Explanation</source>
      <translation>व्याख्या</translation>
    </message>
    <message>
      <source>Export…</source>
      <translation>निर्यात करें…</translation>
    </message>
    <message>
      <source>Font size</source>
      <translation>अक्षरों का आकार</translation>
    </message>
    <message>
      <source>Forget</source>
      <translation>भूल जाएँ</translation>
    </message>
    <message>
      <source>Forget the candidate</source>
      <translation>यह सुझाव भूल जाएँ</translation>
    </message>
    <message>
      <source>Fuzzy pinyin</source>
      <translation>मिलती-जुलती पिनयिन ध्वनियाँ</translation>
    </message>
    <message>
      <source>General</source>
      <translation>सामान्य</translation>
    </message>
    <message>
      <source>Hindi</source>
      <translation>हिन्दी</translation>
    </message>
    <message>
      <source>Import…</source>
      <translation>आयात करें…</translation>
    </message>
    <message>
      <source>Interface language</source>
      <translation>इंटरफ़ेस की भाषा</translation>
    </message>
    <message>
      <source>Keys</source>
      <translation>कुंजियाँ</translation>
    </message>
    <message>
      <source>Keys saved so far: {}</source>
      <translation>अब तक बची कुंजियाँ: {}</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>भाषा</translation>
    </message>
    <message>
      <source>Learn from files…</source>
      <translation>फ़ाइलों से सीखें…</translation>
    </message>
    <message>
      <source>Learned words</source>
      <translation>सीखे हुए शब्द</translation>
    </message>
    <message>
      <source>Let the profile follow the script I type</source>
      <translation>जिस लिपि में लिखूँ, प्रोफ़ाइल वही हो जाए</translation>
    </message>
    <message>
      <source>Loading the model…</source>
      <translation>मॉडल लोड हो रहा है…</translation>
    </message>
    <message>
      <source>Model folder</source>
      <translation>मॉडल का फ़ोल्डर</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>नाम</translation>
    </message>
    <message>
      <source>Names, with commas between</source>
      <translation>नाम, अल्पविराम से अलग करके</translation>
    </message>
    <message>
      <source>Never in these applications</source>
      <translation>इन ऐप में कभी नहीं</translation>
    </message>
    <message>
      <source>Never in {}</source>
      <translation>{} में कभी नहीं</translation>
    </message>
    <message>
      <source>New profile</source>
      <translation>नई प्रोफ़ाइल</translation>
    </message>
    <message>
      <source>Next candidate</source>
      <translation>अगला सुझाव</translation>
    </message>
    <message>
      <source>Next page</source>
      <translation>अगला पृष्ठ</translation>
    </message>
    <message>
      <source>No predictions in terminals</source>
      <translation>टर्मिनल में सुझाव नहीं</translation>
    </message>
    <message>
      <source>No readable text box has the focus</source>
      <translation>फ़ोकस किसी पढ़े जा सकने वाले खाने में नहीं है</translation>
    </message>
    <message>
      <source>Off in other applications, by your settings</source>
      <translation>आपकी सेटिंग के अनुसार दूसरे ऐप में बंद</translation>
    </message>
    <message>
      <source>Off in password fields and password managers</source>
      <translation>पासवर्ड के खानों और पासवर्ड मैनेजर में बंद</translation>
    </message>
    <message>
      <source>Only when sure</source>
      <translation>केवल पक्का होने पर</translation>
    </message>
    <message>
      <source>Open</source>
      <translation>खोलें</translation>
    </message>
    <message>
      <source>Other applications cannot be watched here. See ime doctor</source>
      <translation>यहाँ दूसरे ऐप पढ़े नहीं जा सकते। ime doctor चलाएँ</translation>
    </message>
    <message>
      <source>Other text was left unsaved when ime last stopped.</source>
      <translation>ime पिछली बार बंद हुआ तो कुछ और पाठ बिना सहेजा रह गया था।</translation>
    </message>
    <message>
      <source>Pass {}</source>
      <translation>चरण {}</translation>
    </message>
    <message>
      <source>Pause</source>
      <translation>रोकें</translation>
    </message>
    <message>
      <source>Paused</source>
      <translation>रुका हुआ</translation>
    </message>
    <message>
      <source>Previous candidate</source>
      <translation>पिछला सुझाव</translation>
    </message>
    <message>
      <source>Previous page</source>
      <translation>पिछला पृष्ठ</translation>
    </message>
    <message>
      <source>Private</source>
      <translation>निजी</translation>
    </message>
    <message>
      <source>Private mode: learn nothing</source>
      <translation>निजी मोड: कुछ न सीखें</translation>
    </message>
    <message>
      <source>Profiles</source>
      <translation>प्रोफ़ाइल</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>प्रगति</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>बाहर निकलें</translation>
    </message>
    <message>
      <source>Recursive association</source>
      <translation>आगे के शब्दों की शृंखला</translation>
    </message>
    <message>
      <source>Related Hindi words</source>
      <translation>मिलते-जुलते हिन्दी शब्द</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>हटाएँ</translation>
    </message>
    <message>
      <source>Save &amp;as…</source>
      <translation>इस नाम से सहेजें (&amp;A)…</translation>
    </message>
    <message>
      <source>Save as</source>
      <translation>इस नाम से सहेजें</translation>
    </message>
    <message>
      <source>Save the changes to this text?</source>
      <translation>क्या इस पाठ के बदलाव सहेजें?</translation>
    </message>
    <message>
      <source>Script</source>
      <translation>लिपि</translation>
    </message>
    <message>
      <source>Search</source>
      <translation>खोजें</translation>
    </message>
    <message>
      <source>Select &amp;all</source>
      <translation>सब चुनें (&amp;A)</translation>
    </message>
    <message>
      <source>Settings</source>
      <translation>सेटिंग</translation>
    </message>
    <message>
      <source>Show the popup</source>
      <translation>सुझाव दिखाएँ</translation>
    </message>
    <message>
      <source>Simplified</source>
      <translation>सरलीकृत</translation>
    </message>
    <message>
      <source>Space</source>
      <translation>स्पेस</translation>
    </message>
    <message>
      <source>Start at login</source>
      <translation>लॉगिन पर शुरू करें</translation>
    </message>
    <message>
      <source>Suggest in other applications</source>
      <translation>दूसरे ऐप में सुझाव दें</translation>
    </message>
    <message>
      <source>Switch profile</source>
      <translation>प्रोफ़ाइल बदलें</translation>
    </message>
    <message>
      <source>Take the candidate</source>
      <translation>सुझाव चुनें</translation>
    </message>
    <message>
      <source>Tang poetry</source>
      <translation>तांग कविता</translation>
    </message>
    <message>
      <source>Text</source>
      <translation>पाठ</translation>
    </message>
    <message>
      <source>The built-in model</source>
      <translation>साथ आया मॉडल</translation>
    </message>
    <message>
      <source>The pick was not inserted, because the text could not be checked.</source>
      <translation>पाठ की जाँच नहीं हो सकी, इसलिए चुना हुआ शब्द नहीं डाला गया।</translation>
    </message>
    <message>
      <source>This text was left unsaved when ime last stopped.</source>
      <translation>ime पिछली बार बंद हुआ तो यह पाठ बिना सहेजा रह गया था।</translation>
    </message>
    <message>
      <source>Traditional</source>
      <translation>पारंपरिक</translation>
    </message>
    <message>
      <source>Type pinyin or romanised Hindi, and press Space. Tap Shift for English.</source>
      <translation>पिनयिन या रोमन में हिन्दी लिखकर स्पेस दबाएँ। अंग्रेज़ी के लिए Shift दबाएँ।</translation>
    </message>
    <message>
      <source>Unsaved text was recovered. Open the editor to see it.</source>
      <translation>बिना सहेजा पाठ मिल गया है। देखने के लिए संपादक खोलें।</translation>
    </message>
    <message>
      <source>Untitled</source>
      <translation>बेनाम</translation>
    </message>
    <message>
      <source>Uses</source>
      <translation>कितनी बार</translation>
    </message>
    <message>
      <source>Watch the clipboard</source>
      <translation>क्लिपबोर्ड पर नज़र रखें</translation>
    </message>
    <message>
      <source>When likely</source>
      <translation>संभावना होने पर</translation>
    </message>
    <message>
      <source>Word</source>
      <translation>शब्द</translation>
    </message>
    <message>
      <source>Zoom &amp;in</source>
      <translation>बड़ा करें (&amp;I)</translation>
    </message>
    <message>
      <source>Zoom &amp;out</source>
      <translation>छोटा करें (&amp;O)</translation>
    </message>
    <message>
      <source>{} switches between Chinese and Hindi, and {} pauses.</source>
      <translation>{} से चीनी और हिन्दी के बीच बदलें, और {} से रोकें।</translation>
    </message>
    <message>
      <source>{} takes a prediction, Alt and a digit any other, and {} closes the list.</source>
      <translation>{} से सुझाव चुनें, Alt और अंक से कोई दूसरा, और {} से सूची बंद करें।</translation>
    </message>
    <message>
      <source>{}: {} new paragraphs</source>
      <translation>{}: {} नए अनुच्छेद</translation>
    </message>
    <message>
      <source>{}: {} new words</source>
      <translation>{}: {} नए शब्द</translation>
    </message>
    <message>
      <source>List the candidates vertically</source>
      <translation>सुझाव ऊपर से नीचे दिखाएँ</translation>
    </message>
    <message>
      <source>Keys that page in pinyin</source>
      <translation>पिनयिन में पन्ना बदलने की कुंजियाँ</translation>
    </message>
    <message>
      <source>Full pinyin</source>
      <translation>पूरी पिनयिन</translation>
    </message>
    <message>
      <source>Microsoft</source>
      <translation>माइक्रोसॉफ़्ट</translation>
    </message>
    <message>
      <source>Sogou</source>
      <translation>सोगोउ</translation>
    </message>
    <message>
      <source>Xiaohe</source>
      <translation>श्याओहे</translation>
    </message>
    <message>
      <source>Ziranma</source>
      <translation>ज़िरानमा</translation>
    </message>
    <message>
      <source>Shuangpin</source>
      <translation>शुआंगपिन</translation>
    </message>
    <message>
      <source>Correct slips of the finger</source>
      <translation>गलत दबी कुंजियाँ सुधारें</translation>
    </message>
    <message>
      <source>Devanagari digits</source>
      <translation>देवनागरी अंक</translation>
    </message>
    <message>
      <source>Full width</source>
      <translation>पूरी चौड़ाई</translation>
    </message>
    <message>
      <source>Half width</source>
      <translation>आधी चौड़ाई</translation>
    </message>
    <message>
      <source>Punctuation</source>
      <translation>विराम चिह्न</translation>
    </message>
    <message>
      <source>My phrases</source>
      <translation>मेरे वाक्यांश</translation>
    </message>
    <message>
      <source>Add a word…</source>
      <translation>शब्द जोड़ें…</translation>
    </message>
    <message>
      <source>Shortcut</source>
      <translation>शॉर्टकट</translation>
    </message>
    <message>
      <source>Word or phrase</source>
      <translation>शब्द या वाक्यांश</translation>
    </message>
    <message>
      <source>Shortcut, or the pinyin of an unusual word</source>
      <translation>शॉर्टकट, या किसी असामान्य शब्द की पिनयिन</translation>
    </message>
    <message>
      <source>You can also edit {}.</source>
      <translation>आप {} को सीधे भी बदल सकते हैं।</translation>
    </message>
  </context>
  <context>
    <name>QPlatformTheme</name>
    <message>
      <source>OK</source>
      <translation>ठीक है</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>सहेजें</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>रद्द करें</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>बंद करें</translation>
    </message>
    <message>
      <source>Discard</source>
      <translation>छोड़ दें</translation>
    </message>
    <message>
      <source>&amp;Yes</source>
      <translation>हाँ (&amp;Y)</translation>
    </message>
  </context>
</TS>
