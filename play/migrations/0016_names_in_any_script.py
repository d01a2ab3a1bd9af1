from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0015_leaving_and_coming_back"),
    ]

    operations = [
        migrations.AlterField(
            model_name="guest",
            name="name",
            field=models.CharField(max_length=60),
        ),
    ]
